package org.stridelab.protocols.orders;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Labelled;

/** A way to order conditions, named as in the study file. */
public enum OrderScheme implements Labelled {
    BALANCED_LATIN_SQUARE,
    LATIN_SQUARE,
    ALL_PERMUTATIONS,
    RANDOM,
    FIXED,
    /** The experimenter's own rows. */
    TABLE;

    /** Those that a study file can name. */
    public static final List<OrderScheme> NAMED =
            Stream.of(values()).filter(scheme -> scheme != TABLE).toList();

    /** How many rows the scheme has for this many conditions, of which a row has {@code each}; as a double, since factorials grow fast. */
    double rowCount(int conditions, int each) {
        return switch (this) {
            case BALANCED_LATIN_SQUARE -> conditions % 2 == 0 || conditions == 1 ? conditions : 2.0 * conditions;
            case LATIN_SQUARE -> conditions;
            case ALL_PERMUTATIONS ->
                IntStream.rangeClosed(conditions - each + 1, conditions)
                        .asDoubleStream()
                        .reduce(1, (a, b) -> a * b);
            case RANDOM, FIXED, TABLE -> 1;
        };
    }

    List<Integer> row(int conditions, int each, int row, long seed) {
        List<Integer> order = switch (this) {
            case BALANCED_LATIN_SQUARE -> williams(conditions, row);
            case LATIN_SQUARE ->
                IntStream.range(0, conditions)
                        .mapToObj(at -> (row + at) % conditions)
                        .toList();
            case ALL_PERMUTATIONS -> permutation(conditions, each, row);
            case RANDOM -> Seeds.shuffled(conditions, seed);
            case FIXED, TABLE -> IntStream.range(0, conditions).boxed().toList();
        };
        return List.copyOf(order.subList(0, each));
    }

    /** Williams (1949): the row 0, 1, n-1, 2, n-2, ... and its shifts; an odd count needs their mirror images too. */
    private static List<Integer> williams(int conditions, int row) {
        return IntStream.range(0, conditions)
                .map(at -> row < conditions ? at : conditions - 1 - at)
                .map(at -> at % 2 == 1 ? (at + 1) / 2 : conditions - at / 2)
                .mapToObj(first -> (first + row) % conditions)
                .toList();
    }

    private static List<Integer> permutation(int conditions, int each, int rank) {
        List<Integer> left =
                new ArrayList<>(IntStream.range(0, conditions).boxed().toList());
        List<Integer> order = new ArrayList<>();
        int rest = rank;
        while (order.size() < each) {
            int sharingThisChoice = (int) ALL_PERMUTATIONS.rowCount(left.size() - 1, each - order.size() - 1);
            order.add(left.remove(rest / sharingThisChoice));
            rest %= sharingThisChoice;
        }
        return List.copyOf(order);
    }
}
