package org.stridelab.analysis.measures;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;

/** Works out an attempt's measures from one event at a time, in memory that does not grow with their number. */
final class Measurer {
    private record Stage(int number, Span span, double coinsAvailable, TrialMeasures.Start start) {}

    /** Of stages, and of dockings. A course has at most 50 stages with 20 dockings each, so no station records more. */
    static final int MAX_LISTED = 1000;

    private final Tally ofAllStages = new Tally();
    private final Map<Integer, Tally> byStage = new HashMap<>();
    private final List<Stage> stages = new ArrayList<>();
    private final List<Docking> dockings = new ArrayList<>();
    private @Nullable Span trial;
    private @Nullable Double coinsAvailable;
    private @Nullable TrialEvent dockingStart;
    private int untrackedDevices;
    private double lastS;
    private double pausedS;

    /** Must be given every event, in the recorded order. */
    void add(TrialEvent event) {
        if (untrackedDevices > 0 && trial != null) {
            trial.addUntracked(lastS, event.timeS());
            stages.forEach(stage -> stage.span().addUntracked(lastS, event.timeS()));
        }
        lastS = event.timeS();
        pausedS += event.endedPauseS();
        tallyOf(event.stage()).add(event);
        if (event.stage() > 0) {
            ofAllStages.add(event);
        }
        follow(event);
    }

    TrialMeasures measures() {
        return new TrialMeasures(
                trial == null ? Measures.NONE : trial.measure(Objects.requireNonNullElse(coinsAvailable, Double.NaN)),
                stages.stream()
                        .map(stage -> stage.span().measure(stage.coinsAvailable()))
                        .toList(),
                stages.stream().map(Stage::start).toList(),
                dockings);
    }

    private void follow(TrialEvent event) {
        switch (event.type()) {
            case EventTypes.TRIAL_BEGIN ->
                coinsAvailable = Objects.requireNonNullElse(coinsAvailable, event.value(EventTypes.COINS_AVAILABLE));
            case EventTypes.STAGE_START -> beginStage(event);
            case EventTypes.STAGE_END ->
                stages.stream()
                        .filter(stage -> stage.number() == event.stage())
                        .forEach(stage -> stage.span().endAt(event, true));
            case EventTypes.STAGE_ABANDONED ->
                stages.forEach(stage -> stage.span().endAt(event, false));
            case EventTypes.TRIAL_END -> {
                if (trial != null) {
                    trial.endAt(event, event.cause().equals(Outcome.COMPLETE.label()));
                }
            }
            case EventTypes.TRACKING_LOST -> untrackedDevices++;
            case EventTypes.TRACKING_REGAINED -> untrackedDevices--;
            case EventTypes.DOCKING_START -> dockingStart = event;
            case EventTypes.DOCKING_DONE -> finishDocking(event);
            default -> {}
        }
    }

    private void beginStage(TrialEvent start) {
        if (trial == null) {
            trial = new Span(start.timeS(), ofAllStages);
        }
        if (stages.size() < MAX_LISTED) {
            stages.add(new Stage(
                    start.stage(),
                    new Span(start.timeS(), tallyOf(start.stage())),
                    start.value(EventTypes.COINS_AVAILABLE),
                    new TrialMeasures.Start(start.tick(), start.timeS() + pausedS)));
        }
    }

    private void finishDocking(TrialEvent done) {
        if (dockingStart == null) {
            return;
        }
        Docking docking = new Docking(
                done.stage(),
                (int) done.value(EventTypes.DOCKING),
                dockingStart.timeS(),
                done.timeS(),
                dockingStart.value(EventTypes.ROTATION_DEG),
                done.value(EventTypes.POSITION_ERROR_M),
                done.value(EventTypes.ANGLE_ERROR_DEG),
                done.value(EventTypes.COURSE_ERROR_M));
        dockingStart = null;
        tallyOf(docking.stage()).add(docking);
        if (docking.stage() > 0) {
            ofAllStages.add(docking);
        }
        if (dockings.size() < MAX_LISTED) {
            dockings.add(docking);
        }
    }

    private Tally tallyOf(int stage) {
        return byStage.computeIfAbsent(stage, unused -> new Tally());
    }
}
