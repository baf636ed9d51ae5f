package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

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
}
