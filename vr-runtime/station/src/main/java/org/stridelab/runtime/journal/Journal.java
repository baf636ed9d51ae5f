package org.stridelab.runtime.journal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;

/** A journal being written. Records are handed over without waiting; a thread of its own encodes, writes and syncs. */
public final class Journal implements AutoCloseable {
    private static final int MAX_BATCH = 500;

    private final Storage storage;
    private final SessionPlan plan;
    private final String name;
    private final Storage.Writer file;
    private final Consumer<String> notices;
    private final List<Supplier<List<SessionRecord>>> queue = new ArrayList<>();
    private final Thread writer = new Thread(this::writeUntilClosed, "journal");
    private volatile long syncedBytes;
    private volatile boolean closed;
    private volatile boolean stuck;
    private int unwritten;
    private volatile @Nullable RuntimeException failure;

    /** Returns when the plan, which is its first record, is on the disk. */
    public Journal(Storage storage, SessionPlan plan, Consumer<String> notices) throws IOException {
        this.storage = storage;
        this.plan = plan;
        this.notices = notices;
        name = StationFiles.newJournal(plan);
        byte[] start = RecordStream.encodeAll(List.of(plan));
        storage.replace(name, Storage.Mode.DURABLE, out -> out.write(start));
        syncedBytes = start.length;
        file = storage.open(name);
        writer.setDaemon(true);
        writer.start();
    }

    /** What is safely on the disk, and so may be uploaded. */
    public Backlog backlog() {
        return new Backlog(storage, name, plan.session(), plan, () -> syncedBytes, this::isClosed);
    }

    /** Whether records are waiting in memory, because the disk does not take them. */
    public boolean isStuck() {
        return stuck;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Queues records, which are made on the writer's thread. */
    public synchronized void append(Supplier<List<SessionRecord>> records) {
        unwritten++;
        queue.add(records);
        notifyAll();
    }

    public synchronized void awaitWritten() throws InterruptedException {
        while (unwritten > 0) {
            wait();
        }
        if (failure != null) {
            throw new IllegalStateException("The journal " + storage.locate(name) + " could not be written", failure);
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
        try {
            while (!closed) {
                List<Supplier<List<SessionRecord>>> batch = take();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                batch.forEach(records -> encode(records, bytes));
                writeUntilItWorks(bytes.toByteArray());
                written(batch.size());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized List<Supplier<List<SessionRecord>>> take() throws InterruptedException {
        while (queue.isEmpty()) {
            wait();
        }
        List<Supplier<List<SessionRecord>>> oldest = queue.subList(0, Math.min(queue.size(), MAX_BATCH));
        List<Supplier<List<SessionRecord>>> batch = new ArrayList<>(oldest);
        oldest.clear();
        return batch;
    }

    /** A record that cannot be made halts the session at its next step, but all others are still written. */
    private void encode(Supplier<List<SessionRecord>> records, ByteArrayOutputStream bytes) {
        try {
            records.get().stream().map(RecordStream::encode).forEach(record -> bytes.write(record, 0, record.length));
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** On a full disk the records wait in memory, the trial goes on, and the session halts before its next step. */
    private void writeUntilItWorks(byte[] bytes) throws InterruptedException {
        long end = syncedBytes + bytes.length;
        while (true) {
            try {
                file.write(syncedBytes, bytes);
                syncedBytes = end;
                if (stuck) {
                    stuck = false;
                    notices.accept("The journal is written again, and nothing was lost.");
                }
                return;
            } catch (IOException e) {
                if (!stuck) {
                    stuck = true;
                    notices.accept("The journal " + storage.locate(name) + " cannot be written (" + e.getMessage()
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
