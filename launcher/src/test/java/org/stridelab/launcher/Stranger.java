package org.stridelab.launcher;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.runtime.replay.SimulatedRecording;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Simulation;
import org.stridelab.server.Api;
import org.stridelab.server.MadeUpVisitor;

/** Somebody who came by a study's link, and sends whatever a test makes under their own token. */
final class Stranger {
    static final String ROAD = """
            'course': {'format': 1, 'name': 'tiny', 'road': [{'type': 'straight', 'lengthM': 30}],
              'banners': [{'alongM': 6}, {'alongM': 20}], 'coins': [{'alongM': 14, 'aboveM': 30}]}""";
    static final String LAP = ROAD + ", 'settings': {'trial.timeLimitS': 30}";

    final SessionPlan plan;
    final UUID station;

    private final MadeUpVisitor visitor;

    /** Opens the pilot cohort's link if it is not open, enrols with a headset, and takes the session. */
    Stranger(Api api, String study, String device) {
        visitor = new MadeUpVisitor(
                api, api.openLink(study, "pilot", "'places': 10"), "input", "headset", "device", device);
        plan = visitor.start(1);
        station = visitor.station();
    }

    Api.Reply post(String path, byte[] body) {
        return visitor.call(path, body);
    }

    Api.Reply upload(SessionRecord... records) {
        return upload(List.of(records));
    }

    Api.Reply upload(List<? extends SessionRecord> records) {
        return visitor.upload(plan, records);
    }

    /** A true run of the plan's first step. */
    StoredAttempt run(Plugins installed) throws InterruptedException {
        return SimulatedRecording.of(plan, 1, installed);
    }

    /** Runs the first step, and uploads it as changed. */
    UUID send(UnaryOperator<List<Chunk>> forgery, Outcome outcome) throws InterruptedException {
        return send(Plugins.builtIn(), Map.of(), forgery, outcome);
    }

    UUID send(Plugins installed, Map<String, String> facts, UnaryOperator<List<Chunk>> forgery, Outcome outcome)
            throws InterruptedException {
        StoredAttempt run = run(installed);
        Map<String, String> all = new HashMap<>(facts);
        all.putAll(run.opening().equipment());
        TrialOpening opening = opening(0, "headset", run.opening().channels(), all);
        upload(Stranger.attempt(
                        opening,
                        forgery.apply(
                                run.chunks().stream().map(ChunkRecord::decode).toList()),
                        outcome))
                .expect(200);
        return opening.attempt();
    }

    static List<Map<String, String>> replayed(Api api, String study) throws Exception {
        Api.await(
                "all are replayed",
                () -> !Api.columns(api.rows(study, "trials", "pilot"), "replay").contains("pending"));
        return api.rows(study, "trials", "pilot");
    }

    TrialOpening opening(int step, String inputSource, List<String> channels, Map<String, String> facts) {
        TrialSetup setup = plan.steps().get(step).asTrial().orElseThrow().setup();
        return new TrialOpening(
                UUID.randomUUID(),
                station,
                step,
                Instant.now(),
                0.0,
                inputSource,
                Simulation.VERSION,
                setup,
                channels,
                facts);
    }

    /** With hashes that are right for these chunks, whatever they hold. Without an outcome it is not closed. */
    static List<SessionRecord> attempt(TrialOpening opening, List<Chunk> chunks, @Nullable Outcome outcome) {
        List<SessionRecord> records = new ArrayList<>(List.of(opening));
        List<String> hashes = new ArrayList<>();
        for (Chunk chunk : chunks) {
            ChunkRecord record = ChunkRecord.of(ChunkRecord.Kind.SEALED, opening.attempt(), hashes.size() + 1, chunk);
            records.add(record);
            hashes.add(record.sha256());
        }
        if (outcome != null) {
            records.add(TrialClosing.of(opening.attempt(), outcome, hashes));
        }
        return records;
    }

    StepEvent event(int step, StepEvent.Kind kind) {
        return new StepEvent(UUID.randomUUID(), station, step, kind, Instant.now(), 0.0);
    }

    Response answer(int step, String item, String answer, String inputSource, Instant at) {
        return new Response(UUID.randomUUID(), station, step, item, answer, inputSource, at, 0.0);
    }
}
