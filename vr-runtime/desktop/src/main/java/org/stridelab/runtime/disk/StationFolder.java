package org.stridelab.runtime.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.BadInputException;

/** A station's own folder, which one program at a time may use. */
public final class StationFolder extends FileStorage implements AutoCloseable {
    /** On POSIX, closing any channel to a file frees this process's lock on it, so a held one is never opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private @Nullable FileChannel lock;

    private StationFolder(Path root) {
        super(root);
    }

    /** The folder, made if need be; empty while another station uses it. */
    public static Optional<StationFolder> tryOpen(Path path) throws IOException {
        if (Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(Files::isRegularFile)) {
            throw new BadInputException(path.toString(), "a file is in the way of this folder");
        }
        StationFolder folder = new StationFolder(Files.createDirectories(path).toRealPath());
        if (!HELD.add(folder.root)) {
            return Optional.empty();
        }
        boolean locked = false;
        try {
            folder.lock =
                    FileChannel.open(folder.root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = folder.lock.tryLock() != null;
            return locked ? Optional.of(folder) : Optional.empty();
        } finally {
            if (!locked) {
                folder.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
        HELD.remove(root);
    }
}
