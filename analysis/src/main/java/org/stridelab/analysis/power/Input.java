package org.stridelab.analysis.power;

import java.util.OptionalDouble;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.TypedText;

/** A number that the calculator takes, with its range and default. Its label names it in a form and as an option. */
public enum Input implements Labelled {
    EFFECT(0.01, 10, 0.5),
    POWER(0.5, 0.9999, 0.8),
    ALPHA(0.0001, 0.25, 0.05),
    COMPARISONS(1, 2016, 1),
    ORDERS(1, 50_000, 1),
    GROUPS(1, 1024, 1);

    private final double least;
    private final double most;
    private final double byDefault;

    Input(double least, double most, double byDefault) {
        this.least = least;
        this.most = most;
        this.byDefault = byDefault;
    }

    public double byDefault() {
        return byDefault;
    }

    /** What somebody typed, with a decimal point or comma or as a percentage; absent if it is not {@link #allowed}. */
    public OptionalDouble read(String typed) {
        String text = TypedText.trim(typed).replace(',', '.');
        boolean percent = most < 1 && text.endsWith("%");
        String digits = percent ? TypedText.trim(text.substring(0, text.length() - 1)) : text;
        if (!digits.matches(isCount() ? "\\d{1,9}" : "\\d{1,9}\\.?|\\d{0,9}\\.\\d{1,20}")) {
            return OptionalDouble.empty();
        }
        double value = Double.parseDouble(digits + (percent ? "e-2" : ""));
        return allows(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    /** Such as "a number from 0.01 to 10". */
    public String allowed() {
        return (isCount() ? "a whole number from " : "a number from ") + Decimals.format(least) + " to "
                + Decimals.format(most);
    }

    boolean allows(double value) {
        return value >= least && value <= most && (!isCount() || value == Math.rint(value));
    }

    private boolean isCount() {
        return least == 1;
    }
}
