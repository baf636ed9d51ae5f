package org.stridelab.server.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * The number of the last commit that is on the disk, noted beside the H2 file. A file that has lost its end looks like
 * one from a moment earlier, and only this tells them apart. The note is not synced: a late one merely notices less.
 */
final class LastCommit {
    static final String FILE = "last-commit";

    private LastCommit() {}

    static OptionalLong in(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        String text = Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        return text.matches("\\d{18}\n") ? OptionalLong.of(Long.parseLong(text.strip())) : OptionalLong.empty();
    }

    /** In place, which needs no room on a full disk. */
    static void note(RandomAccessFile file, long version) throws IOException {
        file.seek(0);
        file.write(String.format(Locale.ROOT, "%018d\n", version).getBytes(StandardCharsets.ISO_8859_1));
    }
}
