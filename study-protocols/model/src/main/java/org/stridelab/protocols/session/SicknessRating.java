package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.UUID;

/**
 * A rating on the Fast Motion Sickness scale, for which a trial was paused.
 *
 * @param timeS the trial's time, as in its frames and events
 * @param exposureS the time in all of the session's trials until then
 * @param stops whether it reached the threshold, and so stopped the trial
 * @param at by the station's clock as it stood at the attempt's opening, whose offset therefore holds for it
 */
public record SicknessRating(
        UUID id,
        UUID station,
        int step,
        UUID attempt,
        double timeS,
        double exposureS,
        int value,
        boolean stops,
        Instant at)
        implements SessionRecord {
    public static final int HIGHEST = 20;

    /** The settings that ask for ratings, and that stop a trial. */
    public static final String EVERY_S = "sickness.everyS";

    public static final String STOP_AT = "sickness.stopAt";

    public SicknessRating {
        RecordChecks.time(at);
        if (value < 0 || value > HIGHEST || !(timeS >= 0 && exposureS >= 0 && timeS + exposureS < 1e9)) {
            throw new IllegalArgumentException("the rating or its time is out of range");
        }
    }
}
