package org.stridelab.protocols.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A number that may be drawn: {@code 3}, anything in {@code "2 to 4"}, or one of {@code "-90, 0, 90"}. */
public record RandomNumber(List<Double> values, boolean isRange) {
    /** Empty for anything but a number, or text in one of the forms. */
    public static Optional<RandomNumber> of(Object given) {
        String text = given.toString().strip();
        boolean isRange = text.contains(" to ");
        List<Double> values = new ArrayList<>();
        for (String part : text.split(isRange ? " to " : ",\\s", -1)) {
            if (!part.strip().matches(Setting.NUMBER)) {
                return Optional.empty();
            }
            values.add(Double.valueOf(part.strip()));
        }
        return isRange && values.size() != 2
                ? Optional.empty()
                : Optional.of(new RandomNumber(List.copyOf(values), isRange));
    }

    public double draw(Random random) {
        double share = random.nextDouble();
        return isRange
                ? values.get(0) + share * (values.get(1) - values.get(0))
                : values.get((int) (share * values.size()));
    }
}
