package org.stridelab.runtime.station;

import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Files that are whole or absent after a crash. */
final class AtomicFiles {
    interface Content {
        void writeTo(DataOutput out) throws IOException;
    }

    private AtomicFiles() {}

    static void write(Path path, Content content) throws IOException {
        Path partial = partialOf(path);
        try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
            content.writeTo(new DataOutputStream(out));
            out.getFD().sync();
        }
        Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder, and needs no such sync to keep the new name.
        if (isPosix(path)) {
            try (FileChannel folder = FileChannel.open(path.toAbsolutePath().getParent())) {
                folder.force(true);
            }
        }
    }

    /** Where the file system has owners' permissions, nobody else can read the file at any moment. */
    static void writeForOwner(Path path, Content content) throws IOException {
        if (isPosix(path)) {
            Files.deleteIfExists(partialOf(path));
            Files.createFile(
                    partialOf(path),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        write(path, content);
    }

    private static Path partialOf(Path path) {
        return path.resolveSibling(path.getFileName() + ".partial");
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
