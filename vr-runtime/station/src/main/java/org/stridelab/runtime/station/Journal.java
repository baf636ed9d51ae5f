package org.stridelab.runtime.station;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;

/** A journal being written. Records are handed over without waiting; a thread of its own encodes, writes and syncs. */
final class Journal implements AutoCloseable {
    private final Disk disk;
    private final Path path;
    private final RandomAccessFile file;
    private final Consumer<String> notices;
    private final BlockingQueue<Supplier<List<SessionRecord>>> queue = new LinkedBlockingQueue<>();
    private final Thread writer = new Thread(this::writeUntilClosed, "journal");
    private volatile long syncedBytes;
    private volatile boolean closed;
    private volatile boolean stuck;
    private int unwritten;
    private volatile @Nullable RuntimeException failure;

    Journal(Disk disk, Path path, SessionPlan plan, Consumer<String> notices) throws IOException {
        this.disk = disk;
        this.path = path;
        this.notices = notices;
        byte[] start = RecordStream.encodeAll(List.of(plan));
        AtomicFiles.write(path, out -> disk.write(out, start));
        syncedBytes = start.length;
        // Unlike a channel, this kind of file is not closed by an interrupt.
        file = new RandomAccessFile(path.toFile(), "rw");
        writer.setDaemon(true);
        writer.start();
    }

    Path path() {
        return path;
    }

    /** How much of the file is safely on disk, and so may be uploaded. */
    long syncedBytes() {
        return syncedBytes;
    }

    /** Whether records are waiting in memory, because the disk does not take them. */
    boolean isStuck() {
        return stuck;
    }

    boolean isClosed() {
        return closed;
    }

    /** Queues records, which are made on the writer's thread. */
    synchronized void append(Supplier<List<SessionRecord>> records) {
        unwritten++;
        queue.add(records);
    }

    synchronized void awaitWritten() throws InterruptedException {
        while (unwritten > 0) {
            wait();
        }
        if (failure != null) {
            throw new IllegalStateException("The journal " + path + " could not be written", failure);
        }
    }

    @Override
    public void close() throws IOException {
        boolean interrupted = Thread.interrupted();
        try (file) {
            awaitWritten();
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            writer.interrupt();
            closed = true;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void writeUntilClosed() {
        List<Supplier<List<SessionRecord>>> batch = new ArrayList<>();
        try {
            while (!closed) {
                batch.add(queue.take());
                queue.drainTo(batch, 500);
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                batch.forEach(records -> encode(records, bytes));
                writeUntilItWorks(bytes.toByteArray());
                written(batch.size());
                batch.clear();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A record that cannot be made halts the session at its next step, but all others are still written. */
    private void encode(Supplier<List<SessionRecord>> records, ByteArrayOutputStream bytes) {
        try {
            records.get().forEach(record -> bytes.writeBytes(RecordStream.encode(record)));
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** On a full disk the records wait in memory, the trial goes on, and the session halts before its next step. */
    private void writeUntilItWorks(byte[] bytes) throws InterruptedException {
        while (true) {
            try {
                file.seek(syncedBytes);
                disk.write(file, bytes);
                file.getFD().sync();
                syncedBytes = file.getFilePointer();
                if (stuck) {
                    stuck = false;
                    notices.accept("The journal is written again, and nothing was lost.");
                }
                return;
            } catch (IOException e) {
                if (!stuck) {
                    stuck = true;
                    notices.accept("The journal " + path + " cannot be written (" + e.getMessage()
                            + "). Free some space and do not end this program: its data is waiting in memory.");
                }
                Thread.sleep(1000);
            }
        }
    }

    private synchronized void written(int count) {
        unwritten -= count;
        notifyAll();
    }
}
