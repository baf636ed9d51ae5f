package org.stridelab.runtime.station;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.session.ServerTime;
import org.stridelab.runtime.session.SessionControl;
import org.stridelab.runtime.session.StationClock;
import org.stridelab.runtime.upload.ErasedSessions;
import org.stridelab.runtime.upload.LostJournals;
import org.stridelab.runtime.upload.Uploader;

/** Tells the server at least every second that the station lives, hears its commands, and measures the clocks' offset. */
final class HeartbeatLoop implements Uploader.Heartbeats {
    private static final long PERIOD_MILLIS = 1000;

    /** The live view must be at most 2 s old, of which the browser's polling takes its share. */
    private static final long SESSION_PERIOD_MILLIS = 500;

    private final ServerClient server;
    private final StationIdentity station;
    private final StationClock clock;
    private final @Nullable StationStatus status;
    private final LostJournals lost;
    private final ErasedSessions erased;
    /** Beats go one at a time, or an older one could overwrite a newer one's news. */
    private boolean beating;

    private volatile @Nullable SessionControl control;

    private volatile long carriedAtMillis = millis() - 3 * SESSION_PERIOD_MILLIS;

    /** Only a paired station has a {@code status}. */
    HeartbeatLoop(
            ServerClient server,
            StationIdentity station,
            StationClock clock,
            @Nullable StationStatus status,
            LostJournals lost,
            ErasedSessions erased) {
        this.erased = erased;
        this.lost = lost;
        this.status = status;
        this.server = server;
        this.station = station;
        this.clock = clock;
    }

    /** Beats once at once, so that the session's first records have the server's clock as exactly as can be. */
    void attach(SessionControl session) throws InterruptedException {
        control = session;
        beat();
        if (status != null && !status.isOn()) {
            session.cutOff();
        }
    }

    void detach() {
        control = null;
    }

    @Override
    public Optional<Heartbeat> toCarry(UUID session) {
        SessionControl running = control;
        return running != null && running.session().equals(session) && running.isLive()
                ? Optional.of(running.heartbeat(station, null, List.of()))
                : Optional.empty();
    }

    @Override
    public void carried(UUID session, HeartbeatReply reply) {
        SessionControl running = control;
        if (running != null && running.session().equals(session)) {
            carriedAtMillis = millis();
            obey(running, reply);
        }
    }

    /** Beats on the calling thread, until that is interrupted. */
    void run() throws InterruptedException {
        while (true) {
            awaitTurn();
            beat();
        }
    }

    /** While chunks carry every other beat, this loop's own fall between them. They alone have the station's report. */
    private void awaitTurn() throws InterruptedException {
        if (control == null) {
            Thread.sleep(PERIOD_MILLIS);
            return;
        }
        long period = SESSION_PERIOD_MILLIS;
        long start = millis();
        Thread.sleep(start - carriedAtMillis < 3 * period ? period * 3 / 2 : period);
        Thread.sleep(Math.max(0, Math.min(start + 5 * period / 2, carriedAtMillis + period) - millis()));
    }

    private static long millis() {
        return System.nanoTime() / 1_000_000;
    }

    /** A restored server may think that the session is another station's, until it has this one's journal. */
    private void obey(SessionControl session, HeartbeatReply reply) {
        session.obey(lost.isCaughtUp() ? reply : reply.unreleased());
    }

    /** Whether the server answered, if only with a refusal. */
    boolean beat() throws InterruptedException {
        synchronized (this) {
            while (beating) {
                wait();
            }
            beating = true;
        }
        try {
            return (status == null || status.isOn()) && exchange(control);
        } finally {
            synchronized (this) {
                beating = false;
                notifyAll();
            }
        }
    }

    private boolean exchange(@Nullable SessionControl session) throws InterruptedException {
        StationReport report = status == null ? null : status.report(clock.now().clockOffsetS());
        Heartbeat heartbeat = session == null
                ? new Heartbeat(station, null, 0, null, report, null, erased.deleted())
                : session.heartbeat(station, report, erased.deleted());
        long sentNanos = clock.nanos();
        HeartbeatReply reply;
        try {
            reply = server.heartbeat(heartbeat);
        } catch (IOException | ServerRefusal e) {
            // A session goes on without the server; the client and the uploader say what is wrong.
            if (status != null && e instanceof ServerRefusal refusal && refusal.concernsToken()) {
                status.end();
                Optional.ofNullable(control).ifPresent(SessionControl::cutOff);
            }
            return e instanceof ServerRefusal;
        }
        clock.hear(ServerTime.of(reply.serverTime(), sentNanos, clock.nanos()));
        lost.hear(reply.restore());
        if (erased.hear(reply.erased(), heartbeat.deleted()) && status != null) {
            status.forgetFailure();
        }
        if (session != null) {
            obey(session, reply);
            if (erased.has(session.session())) {
                session.stop();
            }
        }
        Sending sending = reply.sending();
        if (status != null && sending != null) {
            status.accept(sending);
        }
        return true;
    }
}
