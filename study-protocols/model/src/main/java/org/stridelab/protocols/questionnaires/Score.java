package org.stridelab.protocols.questionnaires;

import java.util.List;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Decimals;

/**
 * A scoring key: the sum or mean of some items or earlier scores, times a factor, plus a constant.
 *
 * @param items one that is named twice counts twice
 * @param reversed those of the items that count from the other end of their scale
 */
public record Score(String name, boolean mean, List<String> items, List<String> reversed, double times, double plus) {
    public Score {
        items = List.copyOf(items);
        reversed = List.copyOf(reversed);
    }

    /** The key in words, such as "2.5 × sum of a, b (reversed), minus 25". */
    public String formula() {
        return (times == 1 ? "" : Decimals.format(times) + " × ")
                + (mean ? "mean of " : "sum of ")
                + items.stream()
                        .map(item -> reversed.contains(item) ? item + " (reversed)" : item)
                        .collect(Collectors.joining(", "))
                + (plus == 0 ? "" : (plus < 0 ? ", minus " : ", plus ") + Decimals.format(Math.abs(plus)));
    }
}
