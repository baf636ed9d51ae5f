package org.stridelab.server.removals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.server.storage.PrivateFiles;

/** The file beside the backups that lists every removal, as one JSON object a line. It only grows. */
public record RemovalList(Path folder) {
    public Path file() {
        return folder.resolve("removals.jsonl");
    }

    /** Empty if there is no such file. A line that cannot be read is bad input, since it may be anybody's erasure. */
    public List<Removal> read() throws IOException {
        List<String> lines = lines();
        List<Removal> removals = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            try {
                if (!lines.get(line).isBlank()) {
                    removals.add(Messages.read(lines.get(line).getBytes(StandardCharsets.ISO_8859_1), Removal.class));
                }
            } catch (MalformedMessageException e) {
                throw new BadInputException(
                        file() + ", line " + (line + 1),
                        "the list of erasures is damaged: " + e.getMessage()
                                + ". Use another copy. Or delete the line, and check afterwards that nobody has come back");
            }
        }
        return removals;
    }

    /** Lines that it has already stay as they are: they may be another lab's. */
    void add(List<Removal> removals) throws IOException {
        Set<String> lines = new LinkedHashSet<>(lines());
        if (lines.addAll(removals.stream().map(Messages::toText).toList())) {
            PrivateFiles.folder(folder);
            PrivateFiles.replace(file(), (String.join("\n", lines) + "\n").getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    /** It is all ASCII, and this reading passes any damage on unchanged. */
    private List<String> lines() throws IOException {
        return Files.exists(file()) ? Files.readAllLines(file(), StandardCharsets.ISO_8859_1) : List.of();
    }
}
