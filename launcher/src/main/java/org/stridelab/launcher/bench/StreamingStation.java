package org.stridelab.launcher.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;

/** Makes the requests of a paired station in a trial, without the simulation that a lab's own computer would run. */
final class StreamingStation {
    private final StationIdentity identity;
    private final Client client;
    private final RecordedLap recordedLap;
    private final SessionPlan plan;
    private final StationReport report;
    private UUID attempt = new UUID(0, 0);
    private int sent;

    StreamingStation(BenchStudy study, int number, RecordedLap recordedLap) throws IOException {
        this.recordedLap = recordedLap;
        identity = new StationIdentity(UUID.randomUUID(), "Bench " + number);
        client = pair(study.admin(), identity);
        Heartbeat idle = new Heartbeat(identity, null, 0, null, report(null), null, List.of());
        client.call("/heartbeats", idle, HeartbeatReply.class);
        study.admin()
                .post(
                        "/stations/" + identity.id() + "/sessions",
                        Map.of("study", study.study(), "participant", BenchStudy.code(number)));
        Sending sending = Objects.requireNonNull(
                client.call("/heartbeats", idle, HeartbeatReply.class).sending());
        plan = client.call(
                        "/studies/" + study.study() + "/sessions",
                        new SessionRequest(sending.participant(), identity, TrialOpening.SIMULATED, sending.id()),
                        Handover.class)
                .plan();
        report = report(sending.id());
    }

    /** The station's own client. */
    static Client pair(Client admin, StationIdentity identity) throws IOException {
        String secret = UUID.randomUUID().toString();
        String code = admin.call("/pairing-requests", new PairingRequest(identity, secret), PairingReply.class)
                .code();
        admin.post("/stations", Map.of("code", code));
        return admin.as(secret);
    }

    /** The next second. After the lap's last, another attempt begins. */
    void sendChunk() throws IOException {
        int number = sent++ % recordedLap.chunks().size() + 1;
        List<SessionRecord> records = new ArrayList<>();
        if (number == 1) {
            TrialOpening opening = recordedLap.opening(plan, 0, identity.id());
            attempt = opening.attempt();
            records.add(opening);
        }
        records.add(recordedLap.chunk(attempt, number));
        Receipt receipt = client.upload(plan, records, heartbeat());
        if (receipt.stored() == 0 || receipt.repeated() > 0 || receipt.heartbeat() == null) {
            throw new IOException("The server did not store a new chunk: " + receipt);
        }
    }

    /** Those that the server has acknowledged. */
    long frames() {
        int laps = sent / recordedLap.chunks().size();
        return (long) laps * recordedLap.frames()
                + (long) Ticks.PER_SECOND * (sent % recordedLap.chunks().size());
    }

    void beat() throws IOException {
        client.post("/heartbeats", heartbeat().with(report));
    }

    private Heartbeat heartbeat() {
        LiveState live = new LiveState(attempt, 1, 1, sent, Map.of("Stage", "1 of 4"), 5, 0, -sent, false, List.of());
        Progress progress = new Progress(0, false, false, new Progress.Signal(true, true, true, 90, 0, false));
        return new Heartbeat(identity, plan.session(), 0, live, null, progress, List.of());
    }

    private static StationReport report(@Nullable UUID sending) {
        return new StationReport(
                TrialOpening.SIMULATED,
                Map.of(Facts.REFRESH_RATE_HZ, "90"),
                sending == null ? "waiting room" : "a trial",
                null,
                sending,
                sending != null,
                null,
                false,
                null,
                null);
    }
}
