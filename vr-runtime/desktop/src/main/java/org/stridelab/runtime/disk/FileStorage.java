package org.stridelab.runtime.disk;

import java.io.BufferedInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.runtime.journal.Storage;

/** The files under a folder. An absolute path is a name too. */
public class FileStorage implements Storage {
    final Path root;

    public FileStorage(Path root) {
        this.root = root;
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try (Stream<Path> files = Files.isDirectory(path(folder)) ? Files.list(path(folder)) : Stream.empty()) {
            return files.map(file -> folder + file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public boolean exists(String name) {
        return Files.exists(path(name));
    }

    @Override
    public long size(String name) throws IOException {
        return Files.size(path(name));
    }

    @Override
    public InputStream read(String name, long from) throws IOException {
        return new BufferedInputStream(
                Channels.newInputStream(FileChannel.open(path(name)).position(from)));
    }

    @Override
    public void replace(String name, Mode mode, Content content) throws IOException {
        boolean isPosix = root.getFileSystem().supportedFileAttributeViews().contains("posix");
        Path written = path(mode == Mode.UNSYNCED ? name : name + ".partial");
        if (mode == Mode.SECRET && isPosix) {
            Files.deleteIfExists(written);
            Files.createFile(
                    written, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        try (FileOutputStream out = new FileOutputStream(written.toFile())) {
            content.writeTo(out);
            if (mode == Mode.UNSYNCED) {
                return;
            }
            out.getFD().sync();
        }
        Files.move(written, path(name), StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder, and needs no such sync to keep the new name.
        if (isPosix) {
            try (FileChannel folder = FileChannel.open(written.toAbsolutePath().getParent())) {
                folder.force(true);
            }
        }
    }

    @Override
    public Writer open(String name) throws IOException {
        // Unlike a channel, this kind of file is not closed by an interrupt.
        RandomAccessFile file = new RandomAccessFile(path(name).toFile(), "rw");
        return new Writer() {
            @Override
            public void write(long at, byte[] bytes) throws IOException {
                file.seek(at);
                file.write(bytes);
                file.getFD().sync();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    @Override
    public void move(String from, String to) throws IOException {
        Files.createDirectories(path(to).getParent());
        Files.move(path(from), path(to), StandardCopyOption.REPLACE_EXISTING);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(path(name));
    }

    @Override
    public long freeBytes() throws IOException {
        return Files.getFileStore(root).getUsableSpace();
    }

    @Override
    public String locate(String name) {
        return path(name).toString();
    }

    private Path path(String name) {
        return root.resolve(name);
    }
}
