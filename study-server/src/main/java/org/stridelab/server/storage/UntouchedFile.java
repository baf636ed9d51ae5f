package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.engine.Constants;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Lets H2 recover and read a file without changing it: what H2 writes stays in memory. It is public only because H2
 * makes it by reflection.
 */
public final class UntouchedFile extends FilePathWrapper {
    /** What H2 has written, which lasts from one opening to the next. */
    static final class Changes implements AutoCloseable {
        private final String prefix;
        private final Map<Long, byte[]> blocks = new ConcurrentHashMap<>();
        private volatile long size;

        Changes(Path file) throws IOException {
            FilePath.register(new UntouchedFile());
            prefix = SCHEME + ":" + UUID.randomUUID() + ":";
            size = Files.size(file);
            OPEN.put(prefix, this);
        }

        /** What goes before the file's path. */
        String prefix() {
            return prefix;
        }

        @Override
        public void close() {
            OPEN.remove(prefix);
        }
    }

    private static final String SCHEME = "untouched";
    private static final Map<String, Changes> OPEN = new ConcurrentHashMap<>();

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    protected String getPrefix() {
        return prefixOf(name);
    }

    @Override
    protected FilePath unwrap(String path) {
        return FilePath.get(path.substring(prefixOf(path).length()));
    }

    private static String prefixOf(String path) {
        return path.substring(0, path.indexOf(':', SCHEME.length() + 1) + 1);
    }

    @Override
    public boolean canWrite() {
        return true;
    }

    /** H2 would clear away the copy that a server which is stopping is just making. */
    @Override
    public void delete() {
        if (!name.contains(Constants.SUFFIX_MV_FILE)) {
            super.delete();
        }
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return name.endsWith(Constants.SUFFIX_MV_FILE)
                ? new Overlay(getBase().open("r"), Objects.requireNonNull(OPEN.get(getPrefix())))
                : getBase().open(mode);
    }

    /** H2 writes whole blocks, and asks again when a read gives less than it wants. */
    private static final class Overlay extends FileBaseDefault {
        private final FileChannel file;
        private final Changes changes;

        Overlay(FileChannel file, Changes changes) {
            this.file = file;
            this.changes = changes;
        }

        @Override
        public synchronized int read(ByteBuffer bytes, long position) throws IOException {
            int offset = (int) (position % ChunkChecksum.BLOCK_BYTES);
            int length = Math.min(bytes.remaining(), ChunkChecksum.BLOCK_BYTES - offset);
            ByteBuffer part = bytes.slice(bytes.position(), length);
            byte[] changed = changes.blocks.get(position / ChunkChecksum.BLOCK_BYTES);
            int count = changed == null
                    ? file.read(part, position)
                    : part.put(changed, offset, length).position();
            bytes.position(bytes.position() + part.position());
            return count;
        }

        @Override
        public synchronized int write(ByteBuffer bytes, long position) {
            byte[] block = new byte[ChunkChecksum.BLOCK_BYTES];
            bytes.get(block);
            changes.blocks.put(position / ChunkChecksum.BLOCK_BYTES, block);
            changes.size = Math.max(changes.size, position + block.length);
            return block.length;
        }

        @Override
        public long size() {
            return changes.size;
        }

        @Override
        public @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
            return file.tryLock(position, size, true);
        }

        @Override
        protected void implTruncate(long size) {
            changes.size = size;
        }

        @Override
        protected void implCloseChannel() throws IOException {
            file.close();
        }
    }
}
