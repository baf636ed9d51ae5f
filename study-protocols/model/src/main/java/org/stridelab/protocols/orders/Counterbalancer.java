package org.stridelab.protocols.orders;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Gives out the least-used group and then its least-used order. Use is counted first among the participants of the same
 * stratum, such as those of one gender, and then among all. Seeded chance breaks the ties that remain.
 */
public final class Counterbalancer {
    /** How often some participants hold each assignment. */
    private record Use(Map<Assignment, Integer> times) {
        int[] ofGroups(int groups) {
            int[] counts = new int[groups];
            times.forEach((held, count) -> counts[held.group()] += count);
            return counts;
        }

        int[] ofRows(int group, int rows) {
            int[] counts = new int[rows];
            times.forEach((held, count) -> {
                if (held.group() == group && held.row() < rows) {
                    counts[held.row()] = count;
                }
            });
            return counts;
        }
    }

    private final int groups;
    private final OrderTable orders;
    private final long seed;
    private final Use all = new Use(new HashMap<>());
    private final Map<String, Use> strata = new HashMap<>();

    public Counterbalancer(int groups, OrderTable orders, long seed) {
        this.groups = groups;
        this.orders = orders;
        this.seed = seed;
    }

    /** Counts an assignment that somebody holds. */
    public void take(Assignment assignment) {
        take(assignment, "");
    }

    public void take(Assignment assignment, String stratum) {
        all.times().merge(assignment, 1, Integer::sum);
        in(stratum).times().merge(assignment, 1, Integer::sum);
    }

    /**
     * The assignment that is due, without taking it.
     *
     * @param draw how many were given out before, those since freed included
     */
    public Assignment next(int draw) {
        return next(draw, "", group -> true);
    }

    /** The same for somebody of a stratum, for whom only some groups are open; there must be one. */
    public Assignment next(int draw, String stratum, IntPredicate open) {
        Random chance = new Random(Seeds.derive(seed, draw));
        Use own = in(stratum);
        int[] sizes = all.ofGroups(groups);
        int[] tied = least(least(IntStream.range(0, groups).filter(open).toArray(), own.ofGroups(groups)), sizes);
        int group = tied[chance.nextInt(tied.length)];
        int rows = orders.size().orElse(sizes[group] + 1);
        int[] every = IntStream.range(0, rows).toArray();
        if (orders.size().isEmpty()) {
            // Random orders are used once each, so the first free one is a dropout's or else a new one.
            return new Assignment(group, least(every, all.ofRows(group, rows))[0]);
        }
        tied = least(least(every, own.ofRows(group, rows)), all.ofRows(group, rows));
        return new Assignment(group, tied[chance.nextInt(tied.length)]);
    }

    private Use in(String stratum) {
        return strata.computeIfAbsent(stratum, unused -> new Use(new HashMap<>()));
    }

    private static int[] least(int[] among, int[] counts) {
        int least = Arrays.stream(among).map(at -> counts[at]).min().orElseThrow();
        return Arrays.stream(among).filter(at -> counts[at] == least).toArray();
    }
}
