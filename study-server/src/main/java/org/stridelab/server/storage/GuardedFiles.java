package org.stridelab.server.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.h2.engine.Constants;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between H2 and the disk. It {@linkplain Seal seals} what H2 writes, notes the {@link LastCommit}, and waits out
 * a full disk, on which H2 would close the database for good. It is public only because H2 makes it by reflection.
 */
public final class GuardedFiles extends FilePathWrapper {
    private static final Logger LOG = LoggerFactory.getLogger(GuardedFiles.class);

    /** What the system says, for the real path of each folder whose database is waiting to be written. */
    private static final Map<Path, String> UNWRITABLE = new ConcurrentHashMap<>();

    /** What goes before a path in a database's address. Without "retry", one interrupted thread closes the file for all. */
    static String prefix() {
        GuardedFiles files = new GuardedFiles();
        FilePath.register(files);
        return files.getPrefix() + "retry:";
    }

    static Optional<String> whyUnwritable(Path folder) {
        return Optional.ofNullable(UNWRITABLE.get(folder));
    }

    @Override
    public String getScheme() {
        return "guarded";
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        FileChannel file = getBase().open(mode);
        if (mode.equals("r") || !name.contains(Constants.SUFFIX_MV_FILE)) {
            return file;
        }
        // The other is the copy that compacting makes, which may fail and is no commit.
        return name.endsWith(Constants.SUFFIX_MV_FILE)
                ? new Live(
                        file,
                        Path.of(name.substring(prefix().length()))
                                .resolveSibling(".")
                                .toRealPath())
                : new Sealing(file);
    }

    /** Reads must not queue behind a write that waits. */
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    private static class Sealing extends FileBaseDefault {
        final FileChannel file;

        Sealing(FileChannel file) {
            this.file = file;
        }

        /** H2 writes either its header or one whole piece. */
        @Override
        public int write(ByteBuffer bytes, long position) throws IOException {
            int length = bytes.remaining();
            Optional<ChunkChecksum.Footer> footer = ChunkChecksum.Footer.endOf(bytes);
            footer.ifPresent(found -> ChunkChecksum.apply(bytes, found));
            store(bytes, position, footer);
            return length;
        }

        void store(ByteBuffer bytes, long position, Optional<ChunkChecksum.Footer> footer) throws IOException {
            long start = position - bytes.position();
            while (bytes.hasRemaining()) {
                file.write(bytes, start + bytes.position());
            }
        }

        @Override
        public int read(ByteBuffer bytes, long position) throws IOException {
            return file.read(bytes, position);
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void force(boolean metaData) throws IOException {
            file.force(metaData);
        }

        @Override
        public @Nullable FileLock tryLock(long position, long size, boolean shared) throws IOException {
            return file.tryLock(position, size, shared);
        }

        @Override
        protected void implTruncate(long size) throws IOException {
            file.truncate(size);
        }

        @Override
        protected void implCloseChannel() throws IOException {
            file.close();
        }
    }

    private static final class Live extends Sealing {
        private final Path folder;
        private final Object writing = new Object();
        private @Nullable RandomAccessFile note;
        private boolean unsynced;
        private long version;

        Live(FileChannel file, Path folder) {
            super(file);
            this.folder = folder;
        }

        /** A commit may reuse the space that the one before it has freed, so that one must be on the disk first. */
        @Override
        void store(ByteBuffer bytes, long position, Optional<ChunkChecksum.Footer> footer) throws IOException {
            synchronized (writing) {
                if (footer.isPresent() && footer.get().version() > version) {
                    force(true);
                }
                storeWhenThereIsRoom(bytes, position, footer);
                unsynced = true;
                footer.ifPresent(piece -> version = Math.max(version, piece.version()));
            }
        }

        private void storeWhenThereIsRoom(ByteBuffer bytes, long position, Optional<ChunkChecksum.Footer> footer)
                throws IOException {
            while (true) {
                try {
                    super.store(bytes.duplicate(), position, footer);
                    break;
                } catch (ClosedChannelException e) {
                    throw e;
                } catch (IOException e) {
                    if (UNWRITABLE.put(folder, String.valueOf(e.getMessage())) == null) {
                        LOG.error(
                                "The database cannot be written ({}). Free some space; the server waits, and stations keep their data.",
                                e.getMessage());
                    }
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
                }
            }
            bytes.position(bytes.limit());
            if (UNWRITABLE.remove(folder) != null) {
                LOG.warn("The database is written again.");
            }
        }

        @Override
        public void force(boolean metaData) throws IOException {
            synchronized (writing) {
                if (unsynced) {
                    file.force(metaData);
                    unsynced = false;
                    noteVersion();
                }
            }
        }

        private void noteVersion() {
            try {
                if (version > 0) {
                    if (note == null) {
                        note = new RandomAccessFile(
                                folder.resolve(LastCommit.FILE).toFile(), "rw");
                    }
                    LastCommit.note(note, version);
                }
            } catch (IOException e) {
                LOG.debug("The commit is on the disk, though it could not be noted", e);
            }
        }

        @Override
        protected void implCloseChannel() throws IOException {
            try (file) {
                if (note != null) {
                    note.close();
                }
            }
        }
    }
}
