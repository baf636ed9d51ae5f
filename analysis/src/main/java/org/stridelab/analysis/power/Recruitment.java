package org.stridelab.analysis.power;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.study.Study;

/** A sample size, rounded up to whole sets of a design's orders and groups. */
public final class Recruitment {
    private final Contrast contrast;
    private final Map<Input, Double> inputs;
    private final SampleSize size;

    /** Inputs that are not given have their defaults. */
    public Recruitment(Contrast contrast, Map<Input, Double> inputs) {
        inputs.forEach((input, value) -> {
            if (!input.allows(value)) {
                throw new IllegalArgumentException(input.label() + " must be " + input.allowed());
            }
        });
        this.contrast = contrast;
        this.inputs = Map.copyOf(inputs);
        size = SampleSize.of(contrast, get(Input.EFFECT), alphaOfEach(), get(Input.POWER));
    }

    /** Between groups only where a study has nothing else to compare. */
    public static Contrast contrastFor(Study study) {
        return study.design().withinConditions().size() == 1
                        && study.design().groups().size() > 1
                ? Contrast.TWO_SAMPLE
                : Contrast.PAIRED;
    }

    /** A study's groups and orders. Random orders have no full set, and count as one. */
    public static Map<Input, Double> inputsFor(Study study) {
        Map<Input, Double> inputs = new EnumMap<>(Input.class);
        inputs.put(Input.GROUPS, (double) study.design().groups().size());
        inputs.put(Input.ORDERS, (double) study.orders().size().orElse(1));
        return inputs;
    }

    /** In a balanced design that gives each participant k of n conditions, a difference varies (n - 1) / (k - 1) times as much. */
    public static Optional<String> caveatFor(Study study) {
        int all = study.design().orderedConditions().size();
        int each = study.orders().shape().fewest();
        return each == all || each == 1
                ? Optional.empty()
                : Optional.of("The calculated sample size is for participants who run every condition. With " + each
                        + " of the " + all + " each, you need about " + Decimals.format((all - 1.0) / (each - 1), 1)
                        + " times as many.");
    }

    public double get(Input input) {
        return inputs.getOrDefault(input, input.byDefault());
    }

    public SampleSize size() {
        return size;
    }

    /** How many must finish, in all groups together, for the power and for a balanced design. */
    public long participants() {
        long fullSet = groups() * (long) get(Input.ORDERS);
        return (needed() + fullSet - 1) / fullSet * fullSet;
    }

    public List<String> sentences() {
        boolean paired = contrast == Contrast.PAIRED;
        List<String> sentences = new ArrayList<>();
        sentences.add("A two-sided " + contrast.label() + " t-test at α = " + significant(alphaOfEach()) + " needs "
                + size.n() + " participants"
                + (paired ? "" : " in each group") + " to find an effect of " + (paired ? "dz" : "d") + " = "
                + Decimals.format(get(Input.EFFECT))
                + " with a power of " + percent(get(Input.POWER)) + " (achieved: " + percent(size.achievedPower())
                + ").");
        if (get(Input.COMPARISONS) > 1) {
            sentences.add("That α is " + Decimals.format(get(Input.ALPHA)) + " divided among "
                    + (int) get(Input.COMPARISONS) + " pairs, the strictest step of Holm's adjustment.");
        }
        if (!paired) {
            sentences.add("With " + groups() + " groups, that makes " + needed() + ".");
        }
        int orders = (int) get(Input.ORDERS);
        if (orders > 1 || (paired && groups() > 1)) {
            String set = orders == 1
                    ? groups() + " groups"
                    : orders + " orders" + (groups() > 1 ? " in each of " + groups() + " groups" : "");
            sentences.add(
                    participants() == needed()
                            ? "That balances the " + set + "."
                            : "To balance the " + set + ", run " + participants() + ", the next multiple of "
                                    + groups() * orders + ".");
        }
        sentences.add("Replace those who do not finish.");
        return sentences;
    }

    private long groups() {
        return Math.max(contrast.samples(), (long) get(Input.GROUPS));
    }

    /** A comparison within subjects draws on all groups at once. */
    private long needed() {
        return size.n() * (contrast == Contrast.PAIRED ? 1 : groups());
    }

    private double alphaOfEach() {
        return get(Input.ALPHA) / get(Input.COMPARISONS);
    }

    private static String significant(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    private static String percent(double share) {
        return Decimals.format(100 * share, share > 0.999 ? 2 : 1) + "%";
    }
}
