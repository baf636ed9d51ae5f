package org.stridelab.runtime.guide;

import java.util.List;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.trial.LiveTrial;

/** Gives feedback for what has happened in a trial since the last frame. */
final class RunCues {
    private static final List<Cue> ALL = List.of(Cue.values());

    private final Feedback feedback;
    private int leaps;
    private boolean climbing;
    private int countdown;
    private boolean over;

    RunCues(Feedback feedback) {
        this.feedback = feedback;
    }

    void watch(LiveTrial trial, int countdownNow) {
        for (int index = 0; index < ALL.size(); index++) {
            giveIf(trial.view().phases().takeCue(ALL.get(index)), ALL.get(index));
        }
        giveIf(trial.rig().leaps() > leaps, Cue.RESPAWN);
        giveIf(!over && trial.isOver() && trial.outcome().orElseThrow() == Outcome.COMPLETE, Cue.FINISH);
        giveIf(countdownNow != countdown && countdownNow > 0, Cue.COUNT);
        giveIf(countdown > 0 && !trial.isPaused() && !trial.isOver(), Cue.GO);
        giveIf(trial.view().locomotion().isClimbing() && !climbing, Cue.GRAB);
        climbing = trial.view().locomotion().isClimbing();
        leaps = trial.rig().leaps();
        over = trial.isOver();
        countdown = countdownNow;
    }

    private void giveIf(boolean happened, Cue cue) {
        if (happened) {
            feedback.give(cue, null);
        }
    }
}
