package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.runtime.simulated.SimulatedParticipant;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.runtime.trial.Simulation;

/** Has a simulated participant try a plug-in, twice, to find what would otherwise show only in a session or its replay. */
final class PluginRehearsal {
    private static final Settings SHORT = new Settings(Map.of("trial.timeLimitS", 60));

    private PluginRehearsal() {}

    /** What went wrong, in a sentence. A task is tried in its own trial, and a technique on the practice course. */
    static Optional<String> of(Descriptor plugin, World own, TrialSetup given, Plugins installed)
            throws InterruptedException {
        boolean isTask = plugin.kind() != Descriptor.Kind.TECHNIQUE;
        World world = isTask ? own : WorldFile.builtIn("practice");
        TrialSetup setup = new TrialSetup(
                given.settings().with(SHORT),
                world.sha256(),
                1,
                isTask ? given.phases() : List.of(),
                isTask ? given.sideTasks() : List.of());
        String name = "The plug-in " + plugin.name();
        Simulation first = new Simulation(world, setup, installed);
        List<Chunk> recorded = run(first, setup);
        if (first.failure().isPresent()) {
            return first.failure();
        }
        if (!recorded.equals(run(new Simulation(world, setup, installed), setup))) {
            return Optional.of(
                    name
                            + " gave two results for the same motion, so its trials will not replay. Does it use a clock, chance or static state?");
        }
        return isTask || first.view().phases().isClockRunning()
                ? Optional.empty()
                : Optional.of(
                        name
                                + " did not take a simulated participant over the start line in a minute. Is its gesture the one that moves it?");
    }

    private static List<Chunk> run(Simulation simulation, TrialSetup setup) throws InterruptedException {
        List<Chunk> stretches = new ArrayList<>();
        new SimulatedParticipant(1, Double.POSITIVE_INFINITY)
                .runTrial(Step.Trial.alone("practice", setup), new LiveTrial(simulation, stretches::add, trial -> {}));
        return stretches;
    }
}
