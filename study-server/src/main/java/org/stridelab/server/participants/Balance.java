package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.studies.Protocol;

/** Who holds which group and order in one cohort. Those who have left hold none. */
final class Balance {
    /** {@code state} is finished, started or reserved. */
    record Holder(String code, String state) {}

    /**
     * One order in one group.
     *
     * @param free how many more it needs to be used as often as the most used one
     */
    record Line(Assignment assignment, List<Holder> holders, int free) {
        public List<Holder> latest() {
            return holders.subList(Math.max(0, holders.size() - MAX_NAMED), holders.size());
        }
    }

    record Verdict(boolean balanced, String headline, String detail) {}

    /** How many run a condition in each position of their order. */
    record Positions(String condition, List<Integer> counts) {}

    /** How many of one stratum are in each group, and how many hold its least and its most used order. */
    record Stratum(String value, List<Integer> groups, int least, int most) {}

    private static final int MAX_NAMED = 30;

    /** A longer table lists only the orders that somebody holds. */
    private static final int MAX_LISTED_WHOLE = 100;

    private final Study study;
    private final Map<Assignment, List<Holder>> held =
            new TreeMap<>(Comparator.comparingInt(Assignment::group).thenComparingInt(Assignment::row));
    private final Map<String, Integer> states = new LinkedHashMap<>();
    private final Map<UUID, Assignment> holding = new HashMap<>();
    private final int most;
    private int earlier;

    Balance(Protocol protocol, List<Participant> cohort, Map<UUID, Participant.Order> reserved) {
        study = protocol.study();
        Stream.of("finished", "started", "reserved").forEach(state -> states.put(state, 0));
        for (Participant participant : cohort) {
            Participant.Order order =
                    participant.order() == null ? reserved.get(participant.id()) : participant.order();
            if (order == null || participant.hasLeft()) {
                continue;
            }
            if (order.protocolVersion() < protocol.designSince()) {
                earlier++;
                continue;
            }
            String state = participant.order() == null
                    ? "reserved"
                    : participant.status().label();
            holding.put(participant.id(), order.assignment());
            states.merge(state, 1, Integer::sum);
            held.computeIfAbsent(order.assignment(), unused -> new ArrayList<>())
                    .add(new Holder(participant.code(), state));
        }
        most = held.values().stream().mapToInt(List::size).max().orElse(0);
    }

    /** How many are finished, started and reserved. */
    Map<String, Integer> states() {
        return states;
    }

    /** How many have an order from before the design was changed, and so are left out. */
    int earlier() {
        return earlier;
    }

    /** The free orders that {@link #lines} leaves out. */
    int unlisted() {
        return isListedWhole() ? 0 : study.fullSet().orElse(held.size()) - held.size();
    }

    List<Line> lines() {
        Stream<Assignment> listed = held.keySet().stream();
        if (isListedWhole()) {
            int rows = study.orders().size().orElseThrow();
            listed = IntStream.range(0, study.fullSet().orElseThrow())
                    .mapToObj(at -> new Assignment(at / rows, at % rows));
        }
        int wanted = study.fullSet().isPresent() ? Math.max(1, most) : 0;
        return listed.map(assignment -> {
                    List<Holder> holders = held.getOrDefault(assignment, List.of());
                    return new Line(assignment, holders, Math.max(0, wanted - holders.size()));
                })
                .toList();
    }

    /** Over all groups; empty where everybody runs a single condition. */
    List<Positions> positions() {
        List<Condition> conditions = study.design().orderedConditions();
        if (conditions.size() < 2 || held.isEmpty()) {
            return List.of();
        }
        int[][] counts = new int[conditions.size()][study.orders().shape().longest()];
        held.forEach((assignment, holders) -> {
            List<Integer> order = study.orders().row(assignment.row());
            for (int position = 0; position < order.size(); position++) {
                counts[order.get(position)][position] += holders.size();
            }
        });
        return IntStream.range(0, conditions.size())
                .mapToObj(at -> new Positions(
                        conditions.get(at).name(),
                        Arrays.stream(counts[at]).boxed().toList()))
                .toList();
    }

    /**
     * None for a study without strata.
     *
     * @param values each participant's stratum
     * @param named whether the values may be shown, which those of a private column may not
     */
    List<Stratum> strata(Map<UUID, String> values, boolean named) {
        Map<String, Map<Assignment, Integer>> byValue = new TreeMap<>();
        holding.forEach((id, assignment) -> Optional.ofNullable(values.get(id))
                .ifPresent(value -> byValue.computeIfAbsent(value, unused -> new HashMap<>())
                        .merge(assignment, 1, Integer::sum)));
        List<Stratum> strata = new ArrayList<>();
        byValue.forEach((value, uses) -> {
            int[] sizes = new int[study.design().groups().size()];
            uses.forEach((assignment, count) -> sizes[assignment.group()] += count);
            int least = uses.size() < study.fullSet().orElse(0) ? 0 : Collections.min(uses.values());
            strata.add(new Stratum(
                    named || value.isEmpty() ? value : "private value " + (strata.size() + 1),
                    Arrays.stream(sizes).boxed().toList(),
                    least,
                    Collections.max(uses.values())));
        });
        return strata.subList(0, Math.min(strata.size(), MAX_LISTED_WHOLE));
    }

    Verdict verdict() {
        int total = states.values().stream().mapToInt(Integer::intValue).sum();
        int set = study.fullSet().orElse(0);
        if (set == 1) {
            return new Verdict(false, "Nothing to balance", "Everybody runs the same conditions in the same order.");
        }
        if (total == 0) {
            return new Verdict(
                    false,
                    "Nobody holds an order yet",
                    "Each gets one when their first session starts."
                            + (set == 0 ? "" : " A full set takes " + set + " participants."));
        }
        return set == 0 ? ofRandomOrders(total) : ofTable(total, set);
    }

    private Verdict ofTable(int total, int set) {
        long missing = (long) most * set - total;
        if (missing == 0) {
            int open = total - states.getOrDefault("finished", 0);
            return new Verdict(
                    true,
                    "Balanced",
                    "Every order is held " + (most == 1 ? "once" : most + " times")
                            + (study.design().groups().size() > 1 ? " in every group." : ".")
                            + (open == 0 ? "" : " " + open + (open == 1 ? " has" : " have") + " yet to finish."));
        }
        int least = held.size() < set
                ? 0
                : held.values().stream().mapToInt(List::size).min().orElseThrow();
        String more = missing + (missing == 1 ? " more makes" : " more make");
        return new Verdict(
                false,
                more + (most - least == 1 ? " the next full set" : " the orders even again"),
                "A full set takes " + set + " participants, and "
                        + (least == 0 ? "none is" : least == 1 ? "1 is" : least + " are") + " full.");
    }

    private Verdict ofRandomOrders(int total) {
        int[] sizes = new int[study.design().groups().size()];
        held.forEach((assignment, holders) -> sizes[assignment.group()] += holders.size());
        int missing = Arrays.stream(sizes).max().orElseThrow() * sizes.length - total;
        String groups = missing == 0
                ? " The groups are equal in size."
                : " " + missing + (missing == 1 ? " more makes" : " more make") + " the groups equal in size.";
        return new Verdict(
                false,
                "Random orders",
                "Each order is drawn by chance, so there is no full set." + (sizes.length > 1 ? groups : ""));
    }

    private boolean isListedWhole() {
        return study.fullSet().orElse(Integer.MAX_VALUE) <= MAX_LISTED_WHOLE;
    }
}
