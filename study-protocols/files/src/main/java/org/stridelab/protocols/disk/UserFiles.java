package org.stridelab.protocols.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.tables.UserText;

/** Finds and reads the files that somebody names. */
public final class UserFiles {
    private UserFiles() {}

    /** The file's bytes; a file that is missing, unreadable or over the limit is bad input. */
    public static byte[] read(Path file, int mostBytes) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file.toString(), "this is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return BadInputException.requireAtMost(file.toString(), in.readNBytes(mostBytes + 1), mostBytes);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file.toString(), "there is no such file");
        } catch (AccessDeniedException e) {
            throw new BadInputException(file.toString(), "you have no permission to read this file");
        } catch (IOException e) {
            throw new BadInputException(file.toString(), "the file cannot be read: " + e.getMessage());
        }
    }

    /** The file's text, whatever its encoding. */
    public static String text(Path file, int maxBytes) {
        return UserText.of(file.toString(), read(file, maxBytes), maxBytes);
    }

    /** A folder's files with an ending, by name; none if there is no such folder. Hidden ones, as macOS leaves on a USB stick, are left out. */
    public static List<Path> list(Path folder, String ending) {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> {
                        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
                        return name.endsWith(ending) && !name.startsWith(".");
                    })
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(folder.toString(), "this is not a folder that you may read");
        }
    }
}
