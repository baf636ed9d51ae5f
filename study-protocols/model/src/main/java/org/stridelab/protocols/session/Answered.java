package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The answer of a complete attempt at a staircase's trial.
 *
 * @param began by the server's clock
 */
public record Answered(int step, int attempt, Instant began, boolean isOne) {

    /**
     * By step, those of a session's answers that moved their staircases. A repeat does not, if its trial had an answer
     * already or later trials had been answered, since their levels cannot be taken back.
     */
    public static SortedMap<Integer, Answered> heeded(List<Answered> all) {
        SortedMap<Integer, Answered> heeded = new TreeMap<>();
        all.stream()
                .filter(one -> one.attempt == 1
                        || all.stream().noneMatch(other -> other.step > one.step && other.began.isBefore(one.began)))
                .sorted(Comparator.comparingInt(Answered::attempt))
                .forEach(one -> heeded.putIfAbsent(one.step, one));
        return heeded;
    }
}
