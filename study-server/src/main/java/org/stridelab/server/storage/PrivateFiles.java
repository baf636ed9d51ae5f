package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Keeps a lab's files for their owner, where the file system has POSIX permissions. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** One that exists is left as it is. */
    public static Path folder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            restrict(Files.createDirectories(path), "rwx------");
        }
        return path;
    }

    static void restrict(Path path, String permissions) throws IOException {
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
        }
    }

    /** In one step, so that neither a reader nor a kill finds half of it. The new file is for its owner only. */
    public static Path replace(Path file, byte[] content) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        Path draft = Files.createTempFile(folder, String.valueOf(file.getFileName()), ".part");
        try {
            return Files.move(
                    Files.write(draft, content, StandardOpenOption.SYNC), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
