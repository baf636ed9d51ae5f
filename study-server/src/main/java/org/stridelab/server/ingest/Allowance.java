package org.stridelab.server.ingest;

import java.util.List;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.server.web.Refusal;

/**
 * What a visitor may store for one trial, in all of their attempts at it.
 *
 * @param longestS more than an attempt can last
 */
record Allowance(double longestS) {
    static final int ATTEMPTS = 20;

    /** What a chunk's rows take beside its content, so that empty chunks are not free. */
    static final int BYTES_OF_A_CHUNK = 200;

    private static final int LONGEST_ATTEMPTS = 3;
    private static final int EVENTS_PER_S = 20;
    private static final int BYTES_PER_S = 6000;

    /** A replay holds an attempt's chunks in memory. This is hours of motion. */
    private static final int MOST_BYTES = 32 << 20;

    /** A phase's limit can pass twice: before its clock has started, and after. */
    static Allowance of(TrialSetup setup) {
        List<Settings> phases = setup.phases().isEmpty()
                ? List.of(setup.settings())
                : setup.phases().stream()
                        .map(phase -> setup.settings().with(phase.settings()))
                        .toList();
        return new Allowance(
                60 + 2 * phases.stream().mapToDouble(Allowance::limitS).sum());
    }

    private static double limitS(Settings phase) {
        return Math.max(
                phase.number(Phase.TIME_LIMIT_S), phase.has(Phase.DURATION_S) ? phase.number(Phase.DURATION_S) : 0);
    }

    void require(Attempt.Size stored) {
        require(stored.frames(), LONGEST_ATTEMPTS * longestS * Ticks.PER_SECOND, "frames for this trial");
        require(stored.events(), longestS * EVENTS_PER_S, "events for this trial");
        require(stored.bytes(), Math.min(MOST_BYTES, longestS * BYTES_PER_S), "bytes for this trial");
    }

    /** An attempt that is broken off can have one that was due from the one before. */
    double ratings(double everyS) {
        return everyS == 0 ? 0 : ATTEMPTS + LONGEST_ATTEMPTS * longestS / everyS;
    }

    static void require(long count, double most, String things) {
        if (count > most) {
            throw Refusal.tooLarge("A visitor may store at most " + (long) most + " " + things + ".");
        }
    }
}
