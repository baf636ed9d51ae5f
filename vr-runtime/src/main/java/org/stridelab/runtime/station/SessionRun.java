package org.stridelab.runtime.station;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.wire.LiveState;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Simulation;

/** Takes a participant through a plan's steps. It needs the disk, but not the server. */
final class SessionRun {
    /** What a run knows of the station that it is on. */
    record Host(UUID station, Clock clock, HeartbeatLoop heartbeat) {}

    private final Host host;
    private final SessionPlan plan;
    private final Journal journal;
    private final SessionLink link;
    private final Equipment equipment;

    SessionRun(Host host, SessionPlan plan, Journal journal, SessionLink link, Equipment equipment) {
        this.host = host;
        this.plan = plan;
        this.journal = journal;
        this.link = link;
        this.equipment = equipment;
    }

    /** Whether every step from this one on was finished. */
    boolean runFrom(int firstStep) throws InterruptedException {
        boolean finished = false;
        try {
            equipment.welcome(plan, link::mustLeave);
            finished = runSteps(firstStep);
            return finished;
        } finally {
            equipment.dismiss(finished);
        }
    }

    private boolean mustLeave() {
        return link.mustLeave() || equipment.isAskedToStop();
    }

    private boolean runSteps(int firstStep) throws InterruptedException {
        for (int index = firstStep; index < plan.steps().size(); index++) {
            if (mustLeave()) {
                return false;
            }
            boolean finished =
                    plan.steps().get(index) instanceof Step.Trial trial ? runTrial(index, trial) : present(index);
            journal.awaitWritten();
            if (!finished) {
                return false;
            }
        }
        return true;
    }

    private boolean present(int index) throws InterruptedException {
        note(index, StepEvent.Kind.STARTED);
        Step step = plan.steps().get(index);
        if (step instanceof Step.Instructions instructions) {
            equipment.showInstructions(instructions, link::mustLeave);
        } else if (step instanceof Step.Break pause) {
            equipment.rest(pause, link::mustLeave);
        }
        if (mustLeave()) {
            return false;
        }
        note(index, StepEvent.Kind.FINISHED);
        return true;
    }

    private void note(int index, StepEvent.Kind kind) {
        StepEvent event = new StepEvent(
                UUID.randomUUID(), host.station(), index, kind, host.clock().instant());
        journal.append(() -> List.of(event));
    }

    private boolean runTrial(int index, Step.Trial step) throws InterruptedException {
        Course course = plan.course(step.setup());
        equipment.brief(step, course, link::mustLeave);
        if (mustLeave()) {
            return false;
        }
        Attempt attempt = new Attempt(index, step.setup(), course);
        LiveTrial trial = new LiveTrial(attempt.simulation, attempt::record, running -> {
            attempt.open();
            if (equipment instanceof LabEquipment) {
                link.handPauseOverIfUnheard(running, System.nanoTime());
            }
            link.steer(running);
            link.show(liveState(attempt.id, step, running));
        });
        try {
            equipment.runTrial(step, trial);
        } finally {
            trial.flush();
            journal.append(attempt.sealer::close);
            link.show(null);
        }
        attempt.simulation.failure().ifPresent(sentence -> {
            throw new IllegalStateException(sentence);
        });
        if (trial.outcome().filter(Outcome::finishesStep).isEmpty()) {
            return false;
        }
        journal.awaitWritten();
        // The server releases a station as soon as it has the last trial, whose results are still to be read.
        equipment.showResults(link::isStopped);
        return true;
    }

    private final class Attempt {
        private final UUID id = UUID.randomUUID();
        /** Only the journal's thread touches it. */
        private final ChunkSealer sealer = new ChunkSealer(id);

        private final int index;
        private final TrialSetup setup;
        private final Simulation simulation;
        private boolean opened;

        Attempt(int index, TrialSetup setup, Course course) {
            this.index = index;
            this.setup = setup;
            simulation = new Simulation(course, setup, equipment.techniques());
        }

        /** Waits for the first sample, so that a countdown before it does not shift the trial's wall-clock times. */
        void open() {
            if (!opened) {
                opened = true;
                Map<String, String> facts = new TreeMap<>(equipment.facts());
                facts.putAll(equipment.techniques().factsFor(setup.settings()));
                TrialOpening opening = new TrialOpening(
                        id,
                        host.station(),
                        index,
                        host.clock().instant(),
                        host.heartbeat().clockOffsetS(),
                        equipment.inputSource(),
                        Simulation.VERSION,
                        setup,
                        simulation.channels(),
                        facts);
                journal.append(() -> List.of(opening));
            }
        }

        void record(Chunk stretch) {
            open();
            journal.append(() -> List.of(sealer.add(stretch)));
        }
    }

    private static LiveState liveState(UUID attempt, Step.Trial step, LiveTrial trial) {
        ParkourView parkour = trial.view().parkour();
        BodyView body = trial.view().body();
        return new LiveState(
                attempt,
                step.number(),
                parkour.stage(),
                parkour.clockS(),
                parkour.coinsTaken(),
                body.speedMps(),
                body.groundPoint().x(),
                body.groundPoint().z(),
                trial.isPaused());
    }
}
