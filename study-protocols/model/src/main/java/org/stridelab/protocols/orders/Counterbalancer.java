package org.stridelab.protocols.orders;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Gives out the least-used group and then its least-used order, breaking ties by seeded chance. */
public final class Counterbalancer {
    private final OrderTable orders;
    private final long seed;
    private final int[] groupUse;
    private final Map<Assignment, Integer> use = new HashMap<>();

    public Counterbalancer(int groups, OrderTable orders, long seed) {
        this.orders = orders;
        this.seed = seed;
        this.groupUse = new int[groups];
    }

    /** Counts an assignment that somebody holds. */
    public void take(Assignment assignment) {
        groupUse[assignment.group()]++;
        use.merge(assignment, 1, Integer::sum);
    }

    /**
     * The assignment that is due, without taking it.
     *
     * @param draw how many were given out before, those since freed included
     */
    public Assignment next(int draw) {
        Random chance = new Random(Seeds.derive(seed, draw));
        int group = pickLeast(groupUse, chance);
        // Random orders are used once each, so the first free one is a dropout's or else a new one.
        int[] rowUse = new int[orders.size().orElse(groupUse[group] + 1)];
        use.forEach((held, count) -> {
            if (held.group() == group && held.row() < rowUse.length) {
                rowUse[held.row()] = count;
            }
        });
        return new Assignment(group, orders.size().isPresent() ? pickLeast(rowUse, chance) : leastUsed(rowUse)[0]);
    }

    private static int pickLeast(int[] counts, Random chance) {
        int[] tied = leastUsed(counts);
        return tied[chance.nextInt(tied.length)];
    }

    private static int[] leastUsed(int[] counts) {
        int least = Arrays.stream(counts).min().orElseThrow();
        return IntStream.range(0, counts.length)
                .filter(at -> counts[at] == least)
                .toArray();
    }
}
