package org.stridelab.runtime.replay;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Simulation;

/** A simulated participant's run of one trial, kept in memory to be watched. */
public final class SimulatedRecording {
    /** Somebody who is stuck is not waited for longer than this. */
    private static final int MAX_TICKS = 20 * 60 * Ticks.PER_SECOND;

    private SimulatedRecording() {}

    /** Of a plan whose first step is a trial. */
    public static StoredAttempt of(SessionPlan plan, long seed, Plugins installed) throws InterruptedException {
        Step.Trial step = plan.steps().get(0).asTrial().orElseThrow();
        World world = plan.world(step.setup());
        installed.requireRunnable(world, step.setup());
        Simulation simulation = new Simulation(world, step.setup(), installed);
        UUID id = plan.session();
        List<ChunkRecord> chunks = new ArrayList<>();
        LiveTrial trial = new LiveTrial(
                simulation,
                stretch -> chunks.add(ChunkRecord.of(ChunkRecord.Kind.SEALED, id, chunks.size() + 1, stretch)),
                running -> {
                    if (simulation.nextTick() >= MAX_TICKS) {
                        running.stop(LiveTrial.EXPERIMENTER);
                    }
                });
        new SimulatedParticipant(seed, Double.POSITIVE_INFINITY, installed).runTrial(step, trial);
        TrialOpening opening = new TrialOpening(
                id,
                id,
                0,
                Instant.EPOCH,
                0.0,
                TrialOpening.SIMULATED,
                Simulation.VERSION,
                step.setup(),
                simulation.channels(),
                installed.factsFor(step.setup()));
        return new StoredAttempt(plan, opening, chunks, Optional.empty());
    }
}
