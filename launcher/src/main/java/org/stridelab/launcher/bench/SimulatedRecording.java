package org.stridelab.launcher.bench;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.bench.SimulatedLap;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Simulation;

/** A simulated participant's trial, as the records that a station would send. */
public final class SimulatedRecording {

    private SimulatedRecording() {}

    public static byte[] of(World world, TrialSetup setup, Plugins plugins) throws InterruptedException {
        Step.Trial step = new Step.Trial(1, 0, "", Map.of(), false, 1, world.name(), setup, null);
        Simulation simulation = new Simulation(world, setup, plugins);
        List<Chunk> stretches = new ArrayList<>();
        LiveTrial trial = new LiveTrial(simulation, stretches::add, unused -> {});
        new SimulatedParticipant(setup.seed(), Double.POSITIVE_INFINITY, plugins).runTrial(step, trial);
        trial.flush();

        UUID id = UUID.randomUUID();
        List<SessionRecord> records = new ArrayList<>();
        records.add(new SessionPlan(
                id,
                "bench",
                1,
                Cohort.SIMULATED,
                "SIM01",
                1,
                List.of(step),
                Map.of(world.sha256(), world.json()),
                null));
        records.add(new TrialOpening(
                id,
                id,
                0,
                Instant.now(),
                null,
                TrialOpening.SIMULATED,
                Simulation.VERSION,
                setup,
                simulation.channels(),
                plugins.factsFor(setup)));
        int number = 0;
        for (Chunk chunk : new SimulatedLap(step, simulation.channels(), stretches).chunks()) {
            records.add(ChunkRecord.of(ChunkRecord.Kind.SEALED, id, ++number, chunk));
        }
        return RecordStream.encodeAll(records);
    }
}
