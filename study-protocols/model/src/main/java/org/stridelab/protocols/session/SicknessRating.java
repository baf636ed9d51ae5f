package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A sickness rating, for which a trial was paused.
 *
 * @param timeS the trial's time, as in its frames and events
 * @param exposureS the time in all of the session's trials until then
 * @param stops whether it reached the threshold, and so stopped the trial
 * @param at by the station's clock as it stood at the attempt's opening, whose offset therefore holds for it
 * @param scale null on the Fast Motion Sickness scale. A task's own ratings are analysed from its events, and not from here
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
        Instant at,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Scale scale)
        implements SessionRecord {
    /** That of a task which asks for ratings. */
    public record Scale(String task, int least, int most) {}

    /** The cause with which a rating stops a trial. */
    public static final String CAUSE = "sickness";

    public static final int HIGHEST = 20;

    /** The settings that ask for ratings, and that stop a trial. */
    public static final String EVERY_S = "sickness.everyS";

    public static final String STOP_AT = "sickness.stopAt";

    /** The setting that says what follows a stop, on any scale. */
    public static final String ON_STOP = "sickness.onStop";

    private static final double LONGEST_WAIT_S = 15;

    public SicknessRating {
        RecordChecks.time(at);
        if (value < (scale == null ? 0 : scale.least())
                || value > (scale == null ? HIGHEST : scale.most())
                || !(timeS >= 0 && exposureS >= 0 && timeS + exposureS < 1e9)) {
            throw new IllegalArgumentException("the rating or its time is out of range");
        }
    }

    /** Whether the next rating by time is to be asked now. It waits a while for a calm moment, and that delays no later one. */
    public static boolean isDue(double nowS, double ratedAtS, int everyS, boolean calm) {
        double overdueS = nowS - (Math.floor(ratedAtS / everyS) + 1) * everyS;
        return overdueS >= 0 && (calm || overdueS >= Math.min(LONGEST_WAIT_S, everyS / 2.0));
    }

    /** Such as "7 of 10". */
    public String inWords() {
        return value + " of " + (scale == null ? HIGHEST : scale.most());
    }
}
