package org.stridelab.runtime.upload;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.client.ServerRestored;
import org.stridelab.runtime.journal.Backlog;

/** Sends what the journals hold, until the server has acknowledged it. */
public final class Uploader {
    /** An upload carries a heartbeat, which saves the server a request. */
    public interface Heartbeats {
        /** The beat for a live chunk of this session to carry. */
        Optional<Heartbeat> toCarry(UUID session);

        void carried(UUID session, HeartbeatReply reply);
    }

    /** Lets a station that runs faster than real time gather its chunks into fewer commits. */
    private static final long GATHER_MILLIS = 100;

    private static final long ROUNDS_UNTIL_RETRY = 50;

    private final ServerClient server;

    private final Heartbeats heartbeat;
    private final LostJournals lost;
    private final Consumer<String> notices;
    private final ErasedSessions erased;
    private final List<Backlog> backlogs = new CopyOnWriteArrayList<>();
    /** Journals that the server turns away as a whole, say for a wrong token, with the reason. */
    private final Map<Backlog, Exception> blocked = new LinkedHashMap<>();

    private final Set<Backlog> toRetry = new HashSet<>();
    private final List<String> refusals = new ArrayList<>();

    /** Why the lost journals could not even be offered, say for a wrong token. */
    private @Nullable Exception lostFailure;

    public Uploader(
            ServerClient server,
            Heartbeats heartbeat,
            LostJournals lost,
            Consumer<String> notices,
            ErasedSessions erased) {
        this.erased = erased;

        this.heartbeat = heartbeat;
        this.lost = lost;
        this.server = server;

        this.notices = notices;
    }

    public void add(Backlog backlog) {
        backlogs.add(backlog);
    }

    /** Waits until every closed journal is through, or blocked after one more try; says what the server would not take. */
    public synchronized List<String> await() throws InterruptedException {
        retryBlocked();
        lost.hurry();
        while (!toRetry.isEmpty() || !blocked.keySet().containsAll(backlogs) || isLostDue()) {
            wait();
        }
        return Stream.concat(refusals.stream(), obstacles()).toList();
    }

    /** Why the server does not take a journal just now. */
    public synchronized Optional<String> obstacle() {
        return obstacles().findFirst();
    }

    private Stream<String> obstacles() {
        return Stream.concat(
                lost.failures().stream(),
                blocked.entrySet().stream().map(entry -> why(entry.getKey(), entry.getValue())));
    }

    /** Whether every journal was through within that time, and no record was refused. */
    public synchronized boolean await(Duration limit) throws InterruptedException {
        retryBlocked();
        long startNanos = System.nanoTime();

        while (!backlogs.isEmpty() || !lost.isCaughtUp()) {
            long leftMillis = limit.toMillis() - (System.nanoTime() - startNanos) / 1_000_000;
            if (leftMillis <= 0) {
                return false;
            }
            wait(leftMillis);
        }
        return refusals.isEmpty() && lost.failures().isEmpty();
    }

    /** Whether a blocked journal holds records of this participant, in a session that the server may know. */
    public synchronized boolean holdsRecordsOf(String study, String participant) {
        return blocked.entrySet().stream()
                .anyMatch(entry -> entry.getKey().concerns(study, participant)
                        && !(entry.getValue() instanceof ServerRefusal refusal && refusal.isUnknownThere()));
    }

    /** Uploads on the calling thread, until that is interrupted. */
    public void run() throws InterruptedException {
        for (long round = 1; ; round++) {
            if (round % ROUNDS_UNTIL_RETRY == 0) {
                retryBlocked();
            }
            erased.delete(backlogs).forEach(this::drop);
            if (isLostDue()) {
                sendLost();
            }
            for (Backlog backlog : backlogs) {
                if (isDue(backlog) && !erased.has(backlog.session())) {
                    drain(backlog);
                }
            }
            Thread.sleep(GATHER_MILLIS);
        }
    }

    private void sendLost() throws InterruptedException {
        Exception failure = null;
        try {
            Map<String, Long> sent =
                    lost.send(backlogs.stream().collect(Collectors.toMap(Backlog::journal, Backlog::syncedBytes)));
            for (Backlog backlog : backlogs) {
                Long length = sent.get(backlog.journal());
                if (length != null) {
                    backlog.acknowledge(new Backlog.Batch(List.of(), length));
                    tried(backlog, null);
                }
            }
        } catch (ServerRestored again) {
            lost.hear(again.restore());
        } catch (IOException | RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            failure = e;
        }
        synchronized (this) {
            lostFailure = failure;
            notifyAll();
        }
    }

    private synchronized boolean isLostDue() {
        return lostFailure == null && lost.isDue();
    }

    private void upload(UUID session, List<SessionRecord> records) throws InterruptedException {
        HeartbeatReply reply = server.upload(session, records, lost.restore(), () -> heartbeat.toCarry(session))
                .heartbeat();
        if (reply != null) {
            heartbeat.carried(session, reply);
        }
    }

    private void drain(Backlog backlog) throws InterruptedException {
        if (!lost.isCaughtUp()) {
            // What follows a gap must not reach the server before what fills it.
            blockIfLostFailed(backlog);
            return;
        }
        try {
            if (!backlog.isEmpty()) {
                Backlog.Batch batch = backlog.nextBatch();
                BatchSplitter.send(batch.records(), part -> upload(backlog.session(), part), backlog::noteRefusal);
                backlog.acknowledge(batch);
            }
            if (backlog.isClosed() && backlog.isEmpty() && !backlog.startOverOnceIfRefused()) {
                boolean refused = backlog.hadRefusals();
                finish(backlog, backlog.putAway(), refused);
            }
            tried(backlog, null);
        } catch (ServerRestored restored) {
            lost.hear(restored.restore());
        } catch (IOException | RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (e instanceof ServerRefusal refusal && (refusal.isUnknownThere() || refusal.isForbidden())) {
                lost.add(backlog.journal());
            }
            tried(backlog, e);
        }
    }

    private synchronized void blockIfLostFailed(Backlog backlog) {
        if (lostFailure != null) {
            tried(backlog, lostFailure);
        }
    }

    public synchronized void retryBlocked() {
        lostFailure = null;
        toRetry.addAll(blocked.keySet());
    }

    private synchronized boolean isDue(Backlog backlog) {
        return !blocked.containsKey(backlog) || toRetry.contains(backlog);
    }

    private synchronized void tried(Backlog backlog, @Nullable Exception failure) {
        toRetry.remove(backlog);
        if (failure == null) {
            blocked.remove(backlog);
        } else if (blocked.put(backlog, failure) == null) {
            notices.accept(why(backlog, failure));
        }
        notifyAll();
    }

    private synchronized void drop(Backlog backlog) {
        backlogs.remove(backlog);
        tried(backlog, null);
    }

    private synchronized void finish(Backlog backlog, String keptAt, boolean refused) {
        backlogs.remove(backlog);
        if (refused) {
            String why = "The server refused some records. The journal is kept as " + keptAt
                    + ", with the reasons beside it.";
            refusals.add(why);
            notices.accept(why);
        }
    }

    private static String why(Backlog backlog, Exception failure) {
        return "The journal " + backlog + " is kept but not uploaded: " + failure.getMessage()
                + (failure instanceof ServerRefusal refusal && refusal.isUnknownThere()
                        ? " If it belongs to another server, move it away."
                        : "");
    }
}
