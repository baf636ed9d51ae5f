package org.stridelab.runtime.station;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.locomotion.Techniques;

/** A lab computer's link between a participant's equipment and the server. */
public final class Station implements AutoCloseable {
    private final StationFolder folder;
    private final ServerClient server;
    private final StationIdentity identity;
    private final Consumer<String> notices;
    private final ErasedSessions erased;
    private final Uploader uploader;
    private final HeartbeatLoop heartbeat;
    private final SessionRun.Host host;
    private final @Nullable StationStatus status;
    private volatile @Nullable UUID lastSession;

    /** Mends the journals that an earlier run left in the folder, and starts uploading them. */
    public Station(StationFolder folder, String name, ServerClient server, Clock clock, Consumer<String> notices)
            throws IOException {
        this(folder, name, server, clock, notices, null);
    }

    Station(
            StationFolder folder,
            String name,
            ServerClient server,
            Clock clock,
            Consumer<String> notices,
            @Nullable StationStatus status)
            throws IOException {
        this.folder = folder;
        this.server = server;
        this.notices = notices;
        identity = new StationIdentity(folder.stationId(), name);
        List<Backlog> left = new ArrayList<>();
        for (Path journal : folder.pendingJournals()) {
            JournalRecovery.recover(folder.disk(), journal, notices).ifPresent(left::add);
        }
        this.status = status;
        LostJournals lost = new LostJournals(folder, server, notices);
        erased = new ErasedSessions(folder, notices);
        host = new SessionRun.Host(identity.id(), new StationClock(clock));
        heartbeat = new HeartbeatLoop(server, identity, host.clock(), status, lost, erased);
        uploader = new Uploader(server, folder, left, heartbeat, lost, notices, erased);
        if (status != null) {
            status.watch(uploader);
        }
    }

    /**
     * Starts a participant's session, or goes on with it at its first unfinished step. Only taking the session waits
     * for the server.
     *
     * @return whether the session reached its end; one that was stopped or interrupted can be run again
     */
    public boolean run(String study, String participant, Equipment equipment) throws IOException, InterruptedException {
        return run(study, new SessionRequest(participant, identity, equipment.inputSource(), null), equipment);
    }

    boolean run(Sending sending, Equipment equipment) throws IOException, InterruptedException {
        return run(
                sending.study(),
                new SessionRequest(sending.participant(), identity, equipment.inputSource(), sending.id()),
                equipment);
    }

    private boolean run(String study, SessionRequest request, Equipment equipment)
            throws IOException, InterruptedException {
        String participant = request.participant();
        lastSession = null;
        // The server can say where to go on only once it has what was recorded here.
        uploader.await();
        if (uploader.holdsRecordsOf(study, participant)) {
            throw new IllegalStateException(
                    "The session of " + participant + " cannot go on here until its earlier journal is uploaded.");
        }
        long askedNanos = host.clock().nanos();
        Handover handover = server.takeSession(study, request);
        Instant serverTime = handover.serverTime();
        if (serverTime != null) {
            host.clock()
                    .hear(ServerTime.atEnd(serverTime, askedNanos, host.clock().nanos()));
        }
        SessionPlan plan = handover.plan();
        lastSession = plan.session();
        requireRunnable(plan, equipment.techniques());
        SessionLink link = new SessionLink(handover);
        try (Journal journal = new Journal(folder.disk(), folder.newJournal(plan), plan, notices)) {
            uploader.add(new Backlog(
                    folder.disk(), journal.path(), plan.session(), plan, journal::syncedBytes, journal::isClosed));
            if (status != null) {
                status.watch(journal);
            }
            heartbeat.attach(link);
            return new SessionRun(host, plan, journal, link, equipment).run();
        } finally {
            heartbeat.detach();
        }
    }

    /**
     * Waits until the server has all that was recorded, however long it is down.
     *
     * @return a sentence for each journal that it would not take in full; those are kept
     */
    public List<String> awaitUploads() throws InterruptedException {
        return uploader.await();
    }

    /** Whether the participant of the session that ran last has been erased. */
    boolean wasErased() {
        UUID session = lastSession;
        return session != null && erased.has(session);
    }

    boolean awaitUploads(Duration most) throws InterruptedException {
        return uploader.await(most);
    }

    /** Tells the server how the station stands without waiting for the next beat, and tries blocked journals again. */
    void catchUp() throws InterruptedException {
        uploader.retryBlocked();
        heartbeat.beat();
    }

    /** What is not uploaded yet stays in the folder for the next start. */
    @Override
    public void close() {
        heartbeat.close();
        uploader.close();
    }

    /** A trial that cannot run must be found before the participant starts, not in the middle of their hour. */
    private static void requireRunnable(SessionPlan plan, Techniques techniques) {
        for (Step.Trial trial : Step.trialsIn(plan.steps()).toList()) { plan.course(trial.setup()); techniques.requireRunnable(trial.setup().settings());
        }
    }
}
