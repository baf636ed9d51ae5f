package org.stridelab.runtime.guide;

import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.docking.Workplace;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.parkour.ParkourView;
import org.stridelab.runtime.sound.Cue;
import org.stridelab.runtime.trial.LiveTrial;

/** Gives feedback for what has changed in a trial since the last frame. */
final class RunCues {
    private final Feedback feedback;
    private int coins;
    private int stage;
    private int leaps;
    private boolean gripping;
    private int countdown;
    private boolean held;
    private boolean over;
    private DockingView.Phase phase = DockingView.Phase.AHEAD;

    RunCues(Feedback feedback) {
        this.feedback = feedback;
    }

    void watch(LiveTrial trial, int countdownNow) {
        ParkourView parkour = trial.view().parkour();
        giveIf(parkour.coinsTaken() > coins, Cue.COIN);
        giveIf(parkour.stage() > stage, Cue.BANNER);
        giveIf(trial.rig().leaps() > leaps, Cue.RESPAWN);
        giveIf(!over && trial.isOver() && trial.outcome().orElseThrow() == Outcome.COMPLETE, Cue.FINISH);
        giveIf(countdownNow != countdown && countdownNow > 0, Cue.COUNT);
        giveIf(countdown > 0 && !trial.isPaused() && !trial.isOver(), Cue.GO);
        Workplace table = parkour.table();
        boolean grippingNow = trial.travel().isClimbing()
                || (table != null
                        && (table.heldBy(Device.LEFT_HAND) != null || table.heldBy(Device.RIGHT_HAND) != null));
        giveIf(grippingNow && !gripping, Cue.GRAB);
        gripping = grippingNow;
        watchDocking(parkour.docking().orElse(null));
        coins = parkour.coinsTaken();
        stage = parkour.stage();
        leaps = trial.rig().leaps();
        over = trial.isOver();
        countdown = countdownNow;
    }

    private void watchDocking(@Nullable DockingView docking) {
        DockingView.Phase now = docking == null ? DockingView.Phase.AHEAD : docking.phase();
        boolean heldNow = docking != null && docking.isHeld();
        giveIf(now != phase && now == DockingView.Phase.RUNNING, Cue.BUTTON);
        giveIf(now != phase && (now == DockingView.Phase.COUNTDOWN || now == DockingView.Phase.FINISHED), Cue.DOCKED);
        giveIf(heldNow && !held, Cue.GRAB);
        phase = now;
        held = heldNow;
    }

    private void giveIf(boolean happened, Cue cue) {
        if (happened) {
            feedback.give(cue, null);
        }
    }
}
