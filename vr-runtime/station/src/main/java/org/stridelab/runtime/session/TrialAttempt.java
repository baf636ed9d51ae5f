package org.stridelab.runtime.session;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Dated;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.journal.ChunkSealer;
import org.stridelab.runtime.journal.Journal;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Simulation;

/** One run of a trial step, from its opening in the journal to its closing. */
final class TrialAttempt {
    /** The cause with which a trial stops before it has more events than the server takes. */
    static final String TOO_MANY_EVENTS = "too-many-events";

    /** A plug-in's four notes, and as many of the rules' own events. */
    private static final int MAX_EVENTS_PER_TICK = 8;

    private final UUID id = UUID.randomUUID();

    /** Only the journal's thread touches it. */
    private final ChunkSealer sealer = new ChunkSealer(id);

    private final SessionRun.Host host;
    private final Journal journal;
    private final SessionControl control;
    private final Presenter presenter;
    private final SicknessPrompts sickness;
    private final List<TrialEvent> heard = new ArrayList<>();
    private @Nullable TrialOpening opening;
    private long sleptNanos;
    private int events;
    private int gapTicks;
    private volatile Optional<Boolean> staircaseAnswer = Optional.empty();
    private volatile boolean full;
    private volatile boolean brokenOff;
    private volatile boolean sick;

    TrialAttempt(
            SessionRun.Host host,
            Journal journal,
            SessionControl control,
            Presenter presenter,
            SicknessPrompts sickness) {
        this.host = host;
        this.journal = journal;
        this.control = control;
        this.presenter = presenter;
        this.sickness = sickness;
    }

    /** Returns the trial when the presenter is done with it. */
    LiveTrial run(int index, Step.Trial step, World world) throws InterruptedException {
        Simulation simulation = new Simulation(world, step.setup(), presenter.installed());
        gapTicks = Ticks.in(simulation.view().settings().number("trial.stallPauseS"));

        NamedPlaces named = new NamedPlaces();
        LiveTrial trial = new LiveTrial(
                simulation,
                stretch -> {
                    open(index, step.setup(), simulation);
                    events += stretch.events().size();
                    listen(step, stretch);
                    stretch.events().forEach(named::add);
                    journal.append(() -> List.of(sealer.add(stretch)));
                },
                running -> {
                    open(index, step.setup(), simulation);
                    steer(running);
                    control.showLive(id, step, running, named.places());
                });
        sickness.begin(trial, (timeS, exposureS, value, stops, scale) -> {
            sick |= stops;
            // By the trial's own clock, so that the rating lies in its pause whatever any other clock does.
            Instant at = open(index, step.setup(), simulation).startedAt().plus(trial.sinceFirstSample());
            journal.append(() -> List.of(new SicknessRating(
                    UUID.randomUUID(), host.station(), index, id, timeS, exposureS, value, stops, at, scale)));
        });
        try {
            presenter.runTrial(step, trial);
        } finally {
            trial.flush();
            journal.append(sealer::close);
            control.endLive();
        }
        sickness.end(trial);
        simulation.failure().ifPresent(sentence -> {
            throw new IllegalStateException(sentence);
        });
        if (full) {
            throw new IllegalStateException("The trial was stopped, since an attempt can have at most "
                    + TrialEvent.MAX_PER_ATTEMPT + " events and this one came near that. Its recording is kept."
                    + " Shorten the trial, or have its technique note fewer events.");
        }
        return trial;
    }

    /** Whether a repeat or a skip ended it, and nothing that ends the session. */
    boolean wasBrokenOff() {
        return brokenOff;
    }

    /** The one that its staircase follows; empty too for a trial without a staircase. */
    Optional<Boolean> staircaseAnswer() {
        return staircaseAnswer;
    }

    private void listen(Step.Trial step, Chunk stretch) {
        Staircase rule = step.staircase().orElse(null);
        if (rule != null && staircaseAnswer.isEmpty()) {
            stretch.events().stream().filter(rule::heeds).forEach(heard::add);
            staircaseAnswer = rule.answerIn(heard);
        }
    }

    boolean wasStoppedForSickness() {
        return sick;
    }

    private void steer(LiveTrial trial) {
        long slept = host.clock().sleptNanos();
        if (slept > sleptNanos) {
            trial.countSleep(slept - sleptNanos);
            sleptNanos = slept;
        }
        if (presenter instanceof PairedPresenter) {
            control.handPauseOverIfUnheard(trial, System.nanoTime());
        }
        control.steer(trial);
        String cause = control.steps().breakOff();
        if (cause != null && !trial.isOver()) {
            brokenOff = true;
            trial.stop(cause);
        }
        if (!trial.isOver() && isNearlyFull()) {
            full = true;
            trial.stop(TOO_MANY_EVENTS);
        }
        sickness.watch(trial);
    }

    /**
     * A trial can be stopped only between two samples, and one sample can run every tick of a gap that is just too short
     * for a pause. A chunk's worth on top leaves room for the events that are not counted yet, and for those of the stop.
     */
    private boolean isNearlyFull() {
        int room = TrialEvent.MAX_PER_ATTEMPT - Chunk.MAX_EVENTS - events;
        return room <= MAX_EVENTS_PER_TICK * gapTicks;
    }

    /** Waits for the first sample, so that a countdown before it does not shift the trial's wall-clock times. */
    private TrialOpening open(int index, TrialSetup setup, Simulation simulation) {
        if (opening == null) {
            Map<String, String> facts = new TreeMap<>(presenter.facts());
            facts.putAll(presenter.installed().factsFor(setup));
            Dated now = host.clock().now();
            sleptNanos = host.clock().sleptNanos();
            TrialOpening made = new TrialOpening(
                    id,
                    host.station(),
                    index,
                    now.at(),
                    now.clockOffsetS(),
                    presenter.inputSource(),
                    Simulation.VERSION,
                    setup,
                    simulation.channels(),
                    facts);
            journal.append(() -> List.of(made));
            opening = made;
        }
        return opening;
    }
}
