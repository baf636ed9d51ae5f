package org.stridelab.runtime.station;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stridelab.protocols.session.SessionRecord;

/** Sends what the journals hold, on a thread of its own, until the server has acknowledged it. */
final class Uploader implements AutoCloseable {
    /** Lets a station that runs faster than real time gather its chunks into fewer commits. */
    private static final long GATHER_MILLIS = 100;

    private static final long BLOCKED_ROUNDS = 300;

    private final ServerClient server;
    private final StationFolder folder;
    private final Consumer<String> notices;
    private final List<Backlog> backlogs = new CopyOnWriteArrayList<>();
    private final Map<Backlog, String> blocked = new LinkedHashMap<>();
    private final List<String> refusals = new ArrayList<>();
    private final Thread thread = new Thread(this::uploadUntilClosed, "uploader");

    Uploader(ServerClient server, StationFolder folder, Consumer<String> notices) {
        this.server = server;
        this.folder = folder;
        this.notices = notices;
        thread.setDaemon(true);
        thread.start();
    }

    void add(Backlog backlog) {
        backlogs.add(backlog);
    }

    /** Waits until every closed journal is through or blocked; says what the server would not take. */
    synchronized List<String> await() throws InterruptedException {
        while (!blocked.keySet().containsAll(backlogs)) {
            wait();
        }
        return Stream.concat(refusals.stream(), blocked.values().stream()).toList();
    }

    /** Whether a journal of this session still holds records that the server lacks. */
    boolean holds(UUID session) {
        return backlogs.stream().anyMatch(backlog -> backlog.session().equals(session));
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void uploadUntilClosed() {
        try {
            for (long round = 1; ; round++) {
                for (Backlog backlog : backlogs) {
                    // A token can be put right, or a server restored, so blocked journals get another try now and then.
                    if (!isBlocked(backlog) || round % BLOCKED_ROUNDS == 0) {
                        drain(backlog);
                    }
                }
                Thread.sleep(GATHER_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void drain(Backlog backlog) throws InterruptedException {
        try {
            if (!backlog.isEmpty()) {
                Backlog.Batch batch = backlog.nextBatch();
                send(backlog, batch.records());
                backlog.acknowledge(batch);
                unblock(backlog);
            }
            if (backlog.isFinished()) {
                boolean refused = backlog.hadRefusals();
                finish(backlog, backlog.moveTo(refused ? folder.refused() : folder.uploaded()), refused);
            }
        } catch (IOException | RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            block(backlog, "The journal " + backlog.journal() + " is kept but not uploaded: " + e.getMessage());
        }
    }

    /** One refused record must not hold back the others, so a refused batch is sent again in halves. */
    private void send(Backlog backlog, List<SessionRecord> records) throws IOException, InterruptedException {
        try {
            if (!records.isEmpty()) {
                server.upload(backlog.session(), records);
            }
        } catch (ServerRefusal refusal) {
            if (!refusal.concernsContent()) {
                throw refusal;
            }
            if (records.size() == 1) {
                backlog.noteRefusal(String.valueOf(refusal.getMessage()));
            } else {
                send(backlog, records.subList(0, records.size() / 2));
                send(backlog, records.subList(records.size() / 2, records.size()));
            }
        }
    }

    private synchronized boolean isBlocked(Backlog backlog) {
        return blocked.containsKey(backlog);
    }

    private synchronized void unblock(Backlog backlog) {
        blocked.remove(backlog);
    }

    private synchronized void block(Backlog backlog, String why) {
        if (blocked.put(backlog, why) == null) {
            notices.accept(why);
        }
        notifyAll();
    }

    private synchronized void finish(Backlog backlog, Path keptAt, boolean refused) {
        backlogs.remove(backlog);
        blocked.remove(backlog);
        if (refused) {
            String why = "The server refused some records. The journal is kept as " + keptAt
                    + ", with the reasons beside it.";
            refusals.add(why);
            notices.accept(why);
        }
        notifyAll();
    }
}
