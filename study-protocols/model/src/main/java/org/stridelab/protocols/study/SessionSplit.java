package org.stridelab.protocols.study;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.format.Values;

/**
 * How a study is spread over several sessions.
 *
 * @param leastGap from the end of one session to the start of the next
 * @param repeats whether every session runs all conditions, and not its share of them
 */
public record SessionSplit(int count, Duration leastGap, boolean repeats) {
    static final SessionSplit SINGLE = new SessionSplit(1, Duration.ZERO, false);

    /** The positions, from 1, of the conditions in a session, from 1. Earlier sessions take what does not divide. */
    public List<Integer> positions(int session, int conditions) {
        Objects.checkIndex(session - 1, count);
        return (repeats
                        ? IntStream.rangeClosed(1, conditions)
                        : IntStream.rangeClosed(doneAfter(session - 1, conditions) + 1, doneAfter(session, conditions)))
                .boxed()
                .toList();
    }

    /** Such as "at least 24 h apart"; empty where they may follow each other at once. */
    public Optional<String> gapInWords() {
        return Optional.of(leastGap)
                .filter(gap -> !gap.isZero())
                .map(gap -> "at least " + Decimals.format(gap.toSeconds() / 3600.0, 2) + " h apart");
    }

    static SessionSplit read(Values sessions, @Nullable Design design) {
        int count = sessions.get(StudyFormat.SESSION_COUNT).intValue();
        double gapH = sessions.get(StudyFormat.MIN_GAP_H);
        boolean repeats = sessions.get(StudyFormat.SESSION_CONDITIONS).equals("repeat");
        if (design != null && !repeats && count > design.withinConditions().size()) {
            sessions.at(StudyFormat.SESSION_COUNT)
                    .reject(
                            "is more than the " + design.withinConditions().size()
                                    + " that the conditions can be spread over; let every session repeat them, or have fewer sessions");
            return SINGLE;
        }
        return count == 1 ? SINGLE : new SessionSplit(count, Duration.ofSeconds(Math.round(3600 * gapH)), repeats);
    }

    private int doneAfter(int sessions, int conditions) {
        return sessions * (conditions / count) + Math.min(sessions, conditions % count);
    }
}
