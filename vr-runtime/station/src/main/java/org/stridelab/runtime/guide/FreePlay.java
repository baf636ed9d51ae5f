package org.stridelab.runtime.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Simulation;

/** Runs of one trial, again and again, with no server and no journal. */
public record FreePlay(World world, TrialSetup setup) {
    /** Returns when the player stops between two runs, or closes the window. Each run's events are handed on as it ends. */
    public void run(Guide guide, Consumer<List<TrialEvent>> afterEachRun) throws InterruptedException {
        Step.Trial step = Step.Trial.alone(world.name(), setup);

        guide.welcome(
                new SessionPlan(
                        UUID.randomUUID(),
                        "play",
                        1,
                        Cohort.PILOT,
                        "",
                        1,
                        List.of(step),
                        Map.of(world.sha256(), world.json()),
                        null),
                () -> false);

        while (isReady(guide, step)) {
            List<TrialEvent> events = new ArrayList<>();
            Simulation simulation = new Simulation(world, step.setup(), guide.installed());
            LiveTrial trial = new LiveTrial(simulation, stretch -> events.addAll(stretch.events()), unused -> {});
            guide.runTrial(step, trial);
            afterEachRun.accept(events);
            simulation.failure().ifPresent(sentence -> {
                throw new IllegalStateException(sentence);
            });
            if (trial.outcome().filter(Outcome::finishesStep).isEmpty()) {
                return;
            }
            guide.showResults(() -> false);
        }
    }

    private boolean isReady(Guide guide, Step.Trial step) throws InterruptedException {
        if (!guide.isAskedToStop()) {
            guide.brief(step, world, () -> false);
        }
        return !guide.isAskedToStop();
    }
}
