package org.stridelab.launcher.bench;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.ChunkCodec;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.bench.SimulatedLap;
import org.stridelab.runtime.trial.Simulation;

/** One simulated lap's chunks, encoded once, which any number of attempts can send as their own. */
record RecordedLap(List<String> channels, List<byte[]> chunks, int frames, Outcome outcome) {
    static RecordedLap ofLap(int seed) throws InterruptedException {
        return of(Catalogue.builtIn().defaults(), seed);
    }

    static RecordedLap of(Settings settings, long seed) throws InterruptedException {
        SimulatedLap lap = SimulatedLap.run(settings, seed);
        List<Chunk> chunks = lap.chunks();
        String ending = chunks.stream()
                .flatMap(chunk -> chunk.events().stream())
                .filter(event -> event.type().equals(EventTypes.TRIAL_END))
                .findFirst()
                .orElseThrow()
                .cause();
        return new RecordedLap(
                lap.channels(),
                chunks.stream().map(ChunkCodec::encode).toList(),
                lap.frames(),
                Labelled.find(Outcome.values(), ending).orElseThrow());
    }

    ChunkRecord chunk(UUID attempt, int number) {
        return new ChunkRecord(ChunkRecord.Kind.SEALED, attempt, number, chunks.get(number - 1));
    }

    TrialOpening opening(SessionPlan plan, int step, UUID station) {
        return new TrialOpening(
                UUID.randomUUID(),
                station,
                step,
                Instant.now(),
                0.0,
                TrialOpening.SIMULATED,
                Simulation.VERSION,
                ((Step.Trial) plan.steps().get(step)).setup(),
                channels,
                Map.of());
    }

    /** All records of an attempt. */
    List<SessionRecord> attempt(SessionPlan plan, int step, UUID station) {
        TrialOpening opening = opening(plan, step, station);
        List<SessionRecord> records = new ArrayList<>(List.of(opening));
        IntStream.rangeClosed(1, chunks.size()).forEach(number -> records.add(chunk(opening.attempt(), number)));
        records.add(TrialClosing.of(
                opening.attempt(), outcome, chunks.stream().map(Sha256::hex).toList()));
        return records;
    }
}
