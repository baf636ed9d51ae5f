package org.stridelab.runtime.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Simulation;

/**
 * A simulated participant's lap of the parkour, as material for measuring.
 *
 * @param stretches as the frame loop hands them over
 */
public record SimulatedLap(Step.Trial step, List<String> channels, List<Chunk> stretches) {
    static final Course COURSE = CourseFile.builtIn("parkour");

    private static final int STRETCHES_A_CHUNK = 5;

    public static SimulatedLap run(Settings settings, long seed) throws InterruptedException {
        return run(settings, seed, trial -> (sample, nanos) -> trial.offer(nanos, sample));
    }

    static SimulatedLap run(Settings settings, long seed, Function<LiveTrial, ObjLongConsumer<InputSample>> offering)
            throws InterruptedException {
        return run(COURSE, TrialSetup.of(settings, COURSE.sha256(), seed), offering);
    }

    /** The same for any other trial. */
    static SimulatedLap run(World world, TrialSetup setup, Function<LiveTrial, ObjLongConsumer<InputSample>> offering)
            throws InterruptedException {
        Step.Trial step = Step.Trial.alone(world.name(), setup);
        Simulation simulation = new Simulation(world, setup, Plugins.builtIn());
        List<Chunk> stretches = new ArrayList<>();
        LiveTrial trial = new LiveTrial(simulation, stretches::add, unused -> {});
        new SimulatedParticipant(setup.seed(), Double.POSITIVE_INFINITY).runTrial(step, trial, offering.apply(trial));
        trial.flush();
        return new SimulatedLap(step, simulation.channels(), stretches);
    }

    /** A second each, as they are stored. */
    public List<Chunk> chunks() {
        List<Chunk> chunks = new ArrayList<>();
        for (int from = 0; from < stretches.size(); from += STRETCHES_A_CHUNK) {
            chunks.add(Chunk.join(stretches.subList(from, Math.min(stretches.size(), from + STRETCHES_A_CHUNK))));
        }
        return chunks;
    }

    public int frames() {
        return stretches.stream().mapToInt(stretch -> stretch.frames().size()).sum();
    }

    double seconds() {
        return Ticks.seconds(frames());
    }
}
