package org.stridelab.runtime.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Dated;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.journal.Journal;
import org.stridelab.runtime.trial.LiveTrial;

/** Takes a participant through a plan's steps. It needs the disk, but not the server. */
public final class SessionRun {
    /** What a run knows of the station that it is on. */
    public record Host(UUID station, StationClock clock) {}

    private interface Action {
        /** Runs a step, and says whether the session goes on. */
        boolean run() throws InterruptedException;
    }

    private interface Presentation {
        void show() throws InterruptedException;
    }

    private final Host host;
    private final SessionPlan plan;
    private final Journal journal;
    private final SessionControl control;
    private final StepQueue stepQueue;
    private final Presenter presenter;
    private final SicknessPrompts sickness;
    private final Map<Integer, Double> lapsS;

    /** By step, those that have moved staircases. */
    private final NavigableMap<Integer, Boolean> staircaseAnswers = new TreeMap<>();

    /** How much is over of the break in which the session goes on. Once any step has been, the next break is whole. */
    private double restedS;

    /** By step and item, so that a form which a repeat breaks off goes on where it was. */
    private final Map<Integer, Map<String, String>> answers = new HashMap<>();

    public SessionRun(Host host, SessionPlan plan, Journal journal, SessionControl control, Presenter presenter) {
        this.host = host;
        this.plan = plan;
        this.journal = journal;
        this.control = control;
        this.presenter = presenter;
        stepQueue = control.steps();
        sickness = new SicknessPrompts(control.past());
        lapsS = new HashMap<>(control.past().lapsS());
        staircaseAnswers.putAll(control.past().staircaseAnswers());
        restedS = Objects.requireNonNullElse(control.past().restedS(), 0.0);
        answers.put(stepQueue.current(), new HashMap<>(control.past().answers()));
    }

    /** Whether no step is left. */
    public boolean run() throws InterruptedException {
        boolean finished = false;
        try {
            presenter.welcome(plan, control::mustLeave);
            finished = runSteps();
            return finished;
        } finally {
            presenter.dismiss(finished);
        }
    }

    private boolean mustLeave() {
        return control.mustLeave() || presenter.isAskedToStop();
    }

    private boolean isCalledAway() {
        return control.mustLeave() || stepQueue.breakOff() != null;
    }

    private boolean runSteps() throws InterruptedException {
        for (OptionalInt due = stepQueue.begin(); due.isPresent(); due = stepQueue.begin()) {
            if (mustLeave()) {
                return false;
            }
            int index = due.getAsInt();
            boolean goesOn = actionFor(index).run();
            restedS = 0;
            journal.awaitWritten();
            if (!goesOn) {
                return false;
            }
        }
        return true;
    }

    private Action actionFor(int index) {
        return plan.steps()
                .get(index)
                .visit(
                        instructions -> () ->
                                present(index, () -> presenter.showInstructions(instructions, this::isCalledAway)),
                        pause -> () -> present(
                                index,
                                () -> presenter.rest(
                                        new Step.Break(Math.max(0, pause.durationS() - restedS)), this::isCalledAway)),
                        asked -> () -> (asked.inBrowser() && presenter.hasBrowser())
                                ? leaveToBrowser(index, asked.asShown())
                                : present(index, () -> ask(index, asked.asShown(), this::isCalledAway)),
                        trial -> () -> isTimeUp(index, trial)
                                || isNotNeeded(index)
                                || runTrial(index, Staircase.trialAt(index, plan.steps(), staircaseAnswers)));
    }

    private boolean present(int index, Presentation presentation) throws InterruptedException {
        note(index, StepEvent.Kind.STARTED);
        presentation.show();
        finishUnlessLeft(index, StepEvent.Kind.FINISHED);
        return true;
    }

    /** With the server gone, no browser can answer: the headset asks what it can, and the rest is left for later. */
    private boolean leaveToBrowser(int index, Questionnaire questionnaire) throws InterruptedException {
        note(index, StepEvent.Kind.STARTED);
        BooleanSupplier settled = () -> isCalledAway() || control.handedIn() >= index;
        control.awaitBrowser(true);
        try {
            presenter.awaitBrowser(() -> settled.getAsBoolean()
                    || (!presenter.showsFormsItself() && control.isServerGone(System.nanoTime())));
            if (!settled.getAsBoolean() && !mustLeave() && questionnaire.suitsHeadset()) {
                ask(index, questionnaire, settled);
            }
        } finally {
            control.awaitBrowser(false);
        }
        if (control.handedIn() >= index) {
            stepQueue.finishThrough(control.handedIn());
        } else {
            finishUnlessLeft(index, questionnaire.suitsHeadset() ? StepEvent.Kind.FINISHED : StepEvent.Kind.DEFERRED);
        }
        return true;
    }

    private void ask(int index, Questionnaire questionnaire, BooleanSupplier leave) throws InterruptedException {
        Map<String, String> given = answers.computeIfAbsent(index, unused -> new HashMap<>());
        control.answersInBrowser(index).forEach(given::putIfAbsent);
        presenter.ask(
                questionnaire,
                Map.copyOf(given),
                (item, answer) -> {
                    given.put(item, answer);
                    Dated now = host.clock().now();
                    write(new Response(
                            UUID.randomUUID(),
                            host.station(),
                            index,
                            item,
                            answer,
                            presenter.inputSource(),
                            now.at(),
                            now.clockOffsetS()));
                },
                leave);
    }

    private void finishUnlessLeft(int index, StepEvent.Kind kind) {
        if (!mustLeave() && stepQueue.breakOff() == null) {
            note(index, kind);
            stepQueue.finishThrough(index);
        }
    }

    /** A lap that has begun is never cut short, since that would favour the fast. */
    private boolean isTimeUp(int index, Step.Trial trial) {
        Step.Timed timed = trial.timed();
        if (timed == null
                || stepQueue.isRepeating()
                || IntStream.range(index - timed.lap() + 1, index)
                                .mapToDouble(lap -> lapsS.getOrDefault(lap, 0.0))
                                .sum()
                        < timed.forS()) {
            return false;
        }
        int last = index + timed.laps() - timed.lap();
        note(last, StepEvent.Kind.TIME_UP);
        stepQueue.finishThrough(last);
        return true;
    }

    private boolean isNotNeeded(int index) {
        int last = index - 1;
        while (!stepQueue.isRepeating() && Staircase.isOverAt(last + 1, plan.steps(), staircaseAnswers)) {
            last++;
        }
        if (last >= index) {
            note(last, StepEvent.Kind.NOT_NEEDED);
            stepQueue.finishThrough(last);
        }
        return last >= index;
    }

    /** Whether the session goes on. */
    private boolean runTrial(int index, Step.Trial step) throws InterruptedException {
        World world = plan.world(step.setup());
        presenter.brief(step, world, this::isCalledAway);
        if (mustLeave() || !stepQueue.enterTrial()) {
            return true;
        }
        TrialAttempt attempt = new TrialAttempt(host, journal, control, presenter, sickness);
        LiveTrial trial = attempt.run(index, step, world);
        if (attempt.wasStoppedForSickness() && step.skipsTravelAfterStop()) {
            // The server leaves out the same steps once it has the attempt.
            journal.awaitWritten();
            if (stepQueue.skipAllBut(later -> plan.steps().get(later).followsStopAt(step.position()))) {
                presenter.endTravel(control::mustLeave);
            }
            return true;
        }
        if (trial.outcome().filter(Outcome::finishesStep).isEmpty()) {
            return attempt.wasBrokenOff();
        }
        lapsS.put(index, SicknessPrompts.timeS(trial));
        // As Answered.heeded has it for what is stored.
        if (trial.outcome().orElseThrow() == Outcome.COMPLETE && staircaseAnswers.ceilingKey(index) == null) {
            attempt.staircaseAnswer().ifPresent(answer -> staircaseAnswers.put(index, answer));
        }
        if (stepQueue.finishThrough(index)) {
            note(index, StepEvent.Kind.REPEATED);
        }
        journal.awaitWritten();
        // The server releases a station as soon as it has the last trial, whose results are still to be read.
        presenter.showResults(() -> control.isStopped() || stepQueue.breakOff() != null);
        return true;
    }

    private void note(int index, StepEvent.Kind kind) {
        Dated now = host.clock().now();
        write(new StepEvent(UUID.randomUUID(), host.station(), index, kind, now.at(), now.clockOffsetS()));
    }

    private void write(SessionRecord record) {
        journal.append(() -> List.of(record));
    }
}
