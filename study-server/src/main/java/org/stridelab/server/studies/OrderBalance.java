package org.stridelab.server.studies;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.Study;

/** How often, over the whole order table, each condition has each position and directly follows each other one. */
public final class OrderBalance {
    public record Row(String letter, String condition, int tint, List<Integer> atPosition, List<Integer> followedBy) {}

    private final Study study;
    private final int[][] positions;
    private final int[][] neighbours;
    private final int[][] together;

    OrderBalance(Study study) {
        this.study = study;
        int conditions = study.design().orderedConditions().size();
        positions = new int[conditions][study.orders().shape().longest()];
        neighbours = new int[conditions][conditions];
        together = new int[conditions][conditions];
        for (int row = 0; row < study.orders().size().orElse(0); row++) {
            List<Integer> order = study.orders().row(row);
            if (leavesOut()) {
                Set<Integer> met = Set.copyOf(order);
                met.forEach(one -> met.forEach(other -> together[one][other]++));
            }
            for (int at = 0; at < order.size(); at++) {
                positions[order.get(at)][at]++;
                if (at > 0) {
                    neighbours[order.get(at - 1)][order.get(at)]++;
                }
            }
        }
    }

    /** None where there is nothing to count. */
    public List<Row> rows() {
        if (positions.length < 2 || study.orders().size().isEmpty()) {
            return List.of();
        }
        return IntStream.range(0, positions.length)
                .mapToObj(at -> new Row(
                        (char) ('A' + at % 26) + "′".repeat(at / 26),
                        study.design().orderedConditions().get(at).name(),
                        at % DesignView.TINTS,
                        IntStream.of(positions[at]).boxed().toList(),
                        IntStream.of(neighbours[at]).boxed().toList()))
                .toList();
    }

    public String inWords() {
        if (positions.length < 2) {
            return study.sessions().areLevels()
                    ? "Everybody has the sessions in the same order, so there is no order to balance."
                    : "Each participant meets one condition, so there is no order to balance.";
        }
        if (study.fullSet().isEmpty()) {
            return "Each participant gets a random order, so neither position nor carryover is balanced exactly.";
        }
        IntSummaryStatistics position =
                Stream.of(positions).flatMapToInt(IntStream::of).summaryStatistics();
        IntSummaryStatistics pair = ofPairs(neighbours);
        boolean blocked = study.design().factors().stream().anyMatch(Factor::blocked);
        return verdict("Position", position, "has each position") + " "
                + verdict("Carryover", pair, "directly follows each other one")
                + (blocked && pair.getMin() != pair.getMax()
                        ? " Blocks keep some conditions from being neighbours."
                        : "")
                + (leavesOut()
                        ? " " + verdict("Pairing", ofPairs(together), "shares a participant with each other one")
                        : "");
    }

    private boolean leavesOut() {
        return study.orders().shape().fewest() < positions.length;
    }

    private static IntSummaryStatistics ofPairs(int[][] counts) {
        return IntStream.range(0, counts.length)
                .flatMap(first -> IntStream.range(0, counts.length)
                        .filter(next -> next != first)
                        .map(next -> counts[first][next]))
                .summaryStatistics();
    }

    private String verdict(String what, IntSummaryStatistics counts, String does) {
        String scope = study.design().groups().size() > 1 ? " in each group of a full set." : " in a full set.";
        if (counts.getMin() != counts.getMax()) {
            return what + " is not balanced: a condition " + does + " from " + counts.getMin() + " to "
                    + counts.getMax() + " times" + scope;
        }
        int times = counts.getMin();
        return what + " is balanced: each condition " + does
                + (times == 1 ? " once" : times == 2 ? " twice" : " " + times + " times") + scope;
    }
}
