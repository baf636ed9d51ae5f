package org.stridelab.server;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;

/** The records of an attempt whose every second is one chunk, made without a simulation. */
public final class MadeUpAttempt {
    public final TrialOpening opening;
    final List<ChunkRecord> chunks = new ArrayList<>();
    final TrialClosing closing;

    public MadeUpAttempt(SessionPlan plan, int step, UUID station, int seconds) {
        this(plan, step, station, seconds, Map.of());
    }

    public MadeUpAttempt(SessionPlan plan, int step, UUID station, int seconds, Map<String, String> equipment) {
        UUID id = UUID.randomUUID();
        TrialSetup setup = ((Step.Trial) plan.steps().get(step)).setup();
        opening = new TrialOpening(id, station, step, Instant.EPOCH, null, "headset", 1, setup, List.of(), equipment);
        Random noise = new Random(step);
        for (int second = 0; second < seconds; second++) {
            List<Frame> frames = Stream.generate(
                            () -> new Frame(noise.ints(Channel.COUNT, 1, 100).toArray()))
                    .limit(90)
                    .toList();
            String type = second == 0 ? "stage-start" : second == seconds - 1 ? "trial-end" : "coin";
            TrialEvent event = new TrialEvent(
                    90 * second, second, type, 1, 0, 0, 0, type.equals("trial-end") ? "complete" : "", Map.of());
            chunks.add(ChunkRecord.of(
                    ChunkRecord.Kind.SEALED,
                    id,
                    second + 1,
                    new Chunk(90 * second, frames, List.of(), List.of(event))));
        }
        closing = TrialClosing.of(
                id, Outcome.COMPLETE, chunks.stream().map(ChunkRecord::sha256).toList());
    }

    public List<SessionRecord> all() {
        return Stream.of(List.of(opening), chunks, List.of(closing))
                .<SessionRecord>flatMap(List::stream)
                .toList();
    }

    /** Another chunk's content under this number. */
    ChunkRecord impostor(ChunkRecord.Kind kind, int number) {
        return new ChunkRecord(
                kind, opening.attempt(), number, chunks.get(number == 1 ? 1 : 0).content());
    }
}
