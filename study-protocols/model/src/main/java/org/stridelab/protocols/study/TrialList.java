package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.session.Listed;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.settings.Settings;

/**
 * The trials of a step that has variables or staircases.
 *
 * @param repeats how often each row comes, unless there are staircases, each of which goes through the rows again and again
 * @param unused the variables that stand nowhere in the step
 */
record TrialList(
        List<Row> rows, int repeats, Listed.Order order, int startEvery, List<Stairs> staircases, List<String> unused) {

    /** The step as it reads with these values filled in. */
    record Row(Map<String, String> variables, Procedure.Trials trials) {}

    /** A staircase, and what holds in its trials alone. */
    record Stairs(Staircase rule, Settings settings) {

        Procedure.Trials at(double level, Row row) {
            Procedure.Trials trials = row.trials();
            return trials.with(rule.at(level, trials.setup(trials.settings().with(settings), 0)));
        }
    }

    /** One of a participant's trials. Those of a staircase have its first level, until the station knows better. */
    record Dealt(Procedure.Trials trials, @Nullable Listed listed) {}

    /** At most. */
    int size() {
        return staircases.isEmpty()
                ? rows.size() * repeats
                : staircases.stream().mapToInt(one -> one.rule().maxTrials()).sum();
    }

    /** Each row, and each staircase at its ends. */
    Stream<Procedure.Trials> variants() {
        return Stream.concat(
                rows.stream().map(Row::trials),
                staircases.stream()
                        .flatMap(one -> Stream.of(one.rule().min(), one.rule().max())
                                .map(level -> one.at(level, rows.get(0)))));
    }

    /** The keys of those that some of its trials, or of their phases, have another value of. */
    Stream<String> variedSettings() {
        List<Set<Map.Entry<String, Object>>> own = variants()
                .map(trials -> Stream.concat(
                                Stream.of(trials.settings()),
                                trials.phases().stream().map(Phase::settings))
                        .flatMap(settings -> settings.values().entrySet().stream())
                        .collect(Collectors.toSet()))
                .toList();
        return own.stream()
                .flatMap(Set::stream)
                .distinct()
                .filter(setting -> !own.stream().allMatch(other -> other.contains(setting)))
                .map(Map.Entry::getKey);
    }

    TrialList withoutTexts() {
        List<Row> kept = rows.stream()
                .map(row -> new Row(row.variables(), row.trials().withoutTexts()))
                .toList();
        return new TrialList(kept, repeats, order, startEvery, staircases, unused);
    }

    List<Dealt> deal(long seed) {
        List<Dealt> dealt = new ArrayList<>();
        if (staircases.isEmpty()) {
            for (int row : order == Listed.Order.SHUFFLED ? mixed(seed) : rounds(rows.size(), size(), seed)) {
                dealt.add(new Dealt(rows.get(row).trials(), listed(dealt.size(), row, null, 0)));
            }
            return dealt;
        }
        // Nobody knows when a staircase will end, so only rounds keep the staircases in step and their rows balanced.
        int most = staircases.stream()
                .mapToInt(one -> one.rule().maxTrials())
                .max()
                .orElseThrow();
        List<List<Integer>> rowsOfEach = staircases.stream()
                .map(one -> rounds(
                        rows.size(), most, Seeds.derive(seed, "rows", one.rule().name())))
                .toList();
        List<Integer> turns = rounds(staircases.size(), most * staircases.size(), seed);
        for (int at = 0; at < turns.size(); at++) {
            Stairs one = staircases.get(turns.get(at));
            int turn = at / staircases.size();
            int row = rowsOfEach.get(turns.get(at)).get(turn);
            if (turn < one.rule().maxTrials()) {
                dealt.add(new Dealt(
                        one.at(one.rule().start(), rows.get(row)), listed(dealt.size(), row, one.rule(), turn + 1)));
            }
        }
        return dealt;
    }

    private Listed listed(int before, int row, @Nullable Staircase rule, int turn) {
        return new Listed(
                before + 1, size(), order, startEvery, row + 1, rows.get(row).variables(), rule, turn);
    }

    private List<Integer> mixed(long seed) {
        return Seeds.shuffled(size(), seed).stream()
                .map(trial -> trial % rows.size())
                .toList();
    }

    /** So many numbers below {@code count}, of which none comes again before all have come. */
    private List<Integer> rounds(int count, int wanted, long seed) {
        List<Integer> numbers = new ArrayList<>();
        while (numbers.size() < wanted) {
            numbers.addAll(
                    order == Listed.Order.FIXED || count == 1
                            ? IntStream.range(0, count).boxed().toList()
                            : Seeds.shuffled(count, Seeds.derive(seed, numbers.size())));
        }
        return numbers.subList(0, wanted);
    }
}
