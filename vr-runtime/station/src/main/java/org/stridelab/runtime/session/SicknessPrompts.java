package org.stridelab.runtime.session;

import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.wire.Resumption;
import org.stridelab.runtime.trial.LiveTrial;

/** Asks for sickness ratings. The time between them runs on from trial to trial, so that short laps are rated too. */
final class SicknessPrompts {
    /** Hears a rating on the frame loop's thread. */
    interface Listener {
        void rated(double timeS, double exposureS, int value, boolean stops);
    }

    static final String CAUSE = "sickness";

    private static final double LONGEST_WAIT_S = 15;

    private double earlierTrialsS;
    private double ratedAtS;
    private int everyS;
    private int stopAt;
    private Listener listener = (timeS, exposureS, value, stops) -> {};

    SicknessPrompts(Resumption past) {
        earlierTrialsS = past.exposureS();
        ratedAtS = past.ratedAtS();
    }

    void begin(Settings settings, Listener trialListener) {
        everyS = settings.integer(SicknessRating.EVERY_S);
        stopAt = settings.integer(SicknessRating.STOP_AT);
        listener = trialListener;
    }

    void watch(LiveTrial trial) {
        double timeS = timeS(trial);
        if (everyS == 0 || timeS < 1 || trial.isPaused() || trial.isOver()) {
            return;
        }
        double exposureS = earlierTrialsS + timeS;
        double overdueS = exposureS - (Math.floor(ratedAtS / everyS) + 1) * everyS;
        if (overdueS >= 0 && (isCalm(trial) || overdueS >= Math.min(LONGEST_WAIT_S, everyS / 2.0))) {
            trial.requestRating(value -> {
                ratedAtS = exposureS;
                listener.rated(timeS, exposureS, value, value >= stopAt);
                if (value >= stopAt) {
                    trial.stop(CAUSE);
                }
            });
        }
    }

    void end(LiveTrial trial) {
        earlierTrialsS += timeS(trial);
    }

    static double timeS(LiveTrial trial) {
        return Ticks.seconds((double) trial.rig().ticks());
    }

    /** A pause in a jump or in a timed part of the task would spoil it. */
    private static boolean isCalm(LiveTrial trial) {
        return trial.view().body().isGrounded() && trial.view().phases().task().isCalm();
    }
}
