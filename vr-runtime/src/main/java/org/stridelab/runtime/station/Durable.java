package org.stridelab.runtime.station;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Small files that are whole or absent after a crash. */
final class Durable {
    private Durable() {}

    static void write(Path path, byte[] content) throws IOException {
        Path partial = path.resolveSibling(path.getFileName() + ".partial");
        try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
            out.write(content);
            out.getFD().sync();
        }
        Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder, and needs no such sync to keep the new name.
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(path.toAbsolutePath().getParent())) {
                folder.force(true);
            }
        }
    }
}
