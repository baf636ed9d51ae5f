package org.stridelab.protocols.tables;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.TypedText;

/** What people compute below or beside their data. It is told by its label or, more safely, by its numbers. */
public enum Summary {
    MEAN("m|mw|media"),
    SUM("∑"),
    SD("sd"),
    SE("sem?"),
    VARIANCE("var"),
    MEDIAN("mdn?"),
    MIN("min"),
    MAX("max"),
    COUNT("n");

    private static final Pattern LABEL = Pattern.compile("(?iu)((grand|sub|overall|column|item) ?)?"
            + "(totale?s?|totaal|sum|summe|somme|suma|gesamt|means?|averages?|avg|median[ae]?|count|anzahl|minimum|maximum"
            + "|mittelwerte?|durchschnitt|moyenne|promedio|gemiddelde|variance|varianz|standardabweichung|mode|modalwert"
            + "|écart.type|(std?|standard)\\.? ?(dev|deviation|abw|error)|std|stabw|ø|σ|n ?= ?\\d+)"
            + "( (score|value)s?| ?\\(.*\\))?[.:]?");

    private final Pattern shortLabel;

    Summary(String shortLabel) {
        this.shortLabel = Pattern.compile("(?i)(" + shortLabel + ")[.:]?");
    }

    /** Whether the text names a summary, and could not be a person. */
    public static boolean isLabel(String text) {
        return LABEL.matcher(text).matches();
    }

    /** The summary that the text is short for, if it is not somebody's name or initials. */
    public static Optional<Summary> abbreviatedAs(String text) {
        return Stream.of(values())
                .filter(summary -> summary.shortLabel.matcher(text).matches())
                .findFirst();
    }

    /** The summaries that fit the label and give every number among the results, to its last digit, from the cells for that place. */
    public static Set<Summary> giving(String label, List<String> results, IntFunction<Stream<String>> cells) {
        Set<Summary> left = abbreviatedAs(label).map(EnumSet::of).orElseGet(() -> EnumSet.allOf(Summary.class));
        for (int at = 0; at < results.size() && !left.isEmpty(); at++) {
            String result = results.get(at);
            if (Cell.of(result) == Cell.NUMBER) {
                double number = TypedText.parseNumber(result).orElse(Double.NaN);
                // Many a person's answers are the others' mean, rounded to whole numbers.
                double rounding = decimals(result) == 0 ? 1e-9 : Math.max(1e-9, 0.51 * Math.pow(10, -decimals(result)));
                double[] sorted = cells.apply(at)
                        .flatMapToDouble(cell -> TypedText.parseNumber(cell).stream())
                        .sorted()
                        .toArray();
                left.removeIf(summary -> !(sorted.length > 1 && Math.abs(summary.of(sorted) - number) < rounding));
            }
        }
        return left;
    }

    static int decimals(String number) {
        int mark = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
        return mark < 0 ? 0 : number.length() - mark - 1;
    }

    private double of(double[] sorted) {
        int count = sorted.length;
        return switch (this) {
            case SUM -> Arrays.stream(sorted).sum();
            case MEAN -> SUM.of(sorted) / count;
            case VARIANCE -> {
                double mean = MEAN.of(sorted);
                yield DoubleStream.of(sorted)
                                .map(value -> Math.pow(value - mean, 2))
                                .sum()
                        / (count - 1);
            }
            case SD -> Math.sqrt(VARIANCE.of(sorted));
            case SE -> Math.sqrt(VARIANCE.of(sorted) / count);
            case MEDIAN -> (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
            case MIN -> sorted[0];
            case MAX -> sorted[count - 1];
            case COUNT -> count;
        };
    }
}
