package org.stridelab.protocols.study;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.orders.OrderTable;

/**
 * How a study is spread over several sessions.
 *
 * @param leastGap from the end of one session to the start of the next
 * @param repeats whether every session runs the participant's whole order, and not its share of it
 * @param areLevels whether each session is a level of a factor, so that no two sessions have a condition in common
 */
public record SessionSplit(
        int count, Duration leastGap, Optional<Duration> greatestGap, boolean repeats, boolean areLevels) {
    /** The positions, from 1, in a session, from 1, of a participant who has so many in all. */
    public List<Integer> positions(int session, int conditions) {
        return part(session, conditions, sharePositions());
    }

    /** Whether the same positions, with the same conditions, come in every session. */
    public boolean sharePositions() {
        return repeats && !areLevels;
    }

    /** The places, from 1, in a row of the order table that a session runs. */
    List<Integer> places(int session, int length) {
        return part(session, length, repeats);
    }

    /** Such as "at least 24 h apart"; empty where any gap will do. */
    public Optional<String> gapInWords() {
        if (greatestGap.isEmpty()) {
            return leastGap.isZero() ? Optional.empty() : Optional.of("at least " + hours(leastGap) + " h apart");
        }
        return Optional.of(
                (leastGap.isZero() ? "at most " : hours(leastGap) + " to ") + hours(greatestGap.get()) + " h apart");
    }

    /** The orders are null where they, or the factors, had problems. */
    static SessionSplit read(Values study, List<Factor> factors, @Nullable OrderTable orders) {
        Optional<Values> stated = study.find(StudyFormat.SESSIONS);
        Optional<Factor> factor = factors.stream().filter(Factor::bySession).findFirst();
        JsonField countField = study.at(StudyFormat.SESSIONS).get(StudyFormat.SESSION_COUNT.key());
        int typed = stated.map(
                        sessions -> sessions.get(StudyFormat.SESSION_COUNT).intValue())
                .orElse(1);
        int count = Math.max(1, factor.map(levels -> levels.levels().size()).orElse(typed));
        if (countField.isPresent() && typed != count) {
            countField.reject("must be " + count + ", since the factor "
                    + factor.orElseThrow().name() + " has a level for each session");
        }
        boolean repeats = stated.filter(sessions ->
                                sessions.get(StudyFormat.SESSION_CONDITIONS).equals("repeat"))
                        .isPresent()
                || (factor.isPresent() && factors.stream().noneMatch(Factor::isOrdered));
        if (orders != null && !repeats && count > orders.shape().shortest()) {
            countField.reject("is more than the " + orders.shape().shortest()
                    + " that the conditions can be spread over; let every session repeat them, or have fewer sessions");
            repeats = true;
        }
        Duration least = stated.map(sessions -> duration(sessions.get(StudyFormat.MIN_GAP_H)))
                .orElse(Duration.ZERO);
        Optional<Duration> greatest = stated.filter(sessions -> sessions.isSound(StudyFormat.MAX_GAP_H))
                .flatMap(sessions -> sessions.find(StudyFormat.MAX_GAP_H))
                .map(SessionSplit::duration);
        if (greatest.filter(gap -> gap.compareTo(least) <= 0).isPresent()) {
            stated.orElseThrow()
                    .at(StudyFormat.MAX_GAP_H)
                    .reject("must be above the least gap, " + hours(least) + " h");
        }
        return count == 1
                ? new SessionSplit(1, Duration.ZERO, Optional.empty(), false, false)
                : new SessionSplit(count, least, greatest, repeats, factor.isPresent());
    }

    /** Earlier sessions take what does not divide. */
    private List<Integer> part(int session, int length, boolean whole) {
        Objects.checkIndex(session - 1, count);
        return (whole
                        ? IntStream.rangeClosed(1, length)
                        : IntStream.rangeClosed(doneAfter(session - 1, length) + 1, doneAfter(session, length)))
                .boxed()
                .toList();
    }

    private int doneAfter(int sessions, int conditions) {
        return sessions * (conditions / count) + Math.min(sessions, conditions % count);
    }

    private static Duration duration(double hours) {
        return Duration.ofSeconds(Math.round(3600 * hours));
    }

    private static String hours(Duration gap) {
        return Decimals.format(gap.toSeconds() / 3600.0, 2);
    }
}
