package org.stridelab.protocols.orders;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The orders in which the within-subject conditions can be run. Conditions are numbered from 0, block by block; a
 * design with no blocked factor has one block.
 *
 * @param size the number of rows; empty for random orders, of which there is always one more
 * @param mirrored whether each row ends with its first half backwards
 */
public record OrderTable(
        OrderScheme scheme, OptionalInt size, IntFunction<List<Integer>> rows, Shape shape, boolean mirrored) {
    public static final int MAX_ROWS = 50_000;

    /**
     * What holds for the rows.
     *
     * @param fewest of the different conditions in a row
     * @param repeats whether any row has a condition more than once
     */
    public record Shape(int shortest, int longest, int fewest, int most, boolean repeats) {}

    /** Every order of the blocks, crossed with every order within a block; empty past {@link #MAX_ROWS}. */
    public static Optional<OrderTable> of(OrderScheme scheme, int blocks, int perBlock, long seed) {
        return of(scheme, blocks, perBlock, perBlock, seed);
    }

    /** The same, with only the first {@code each} conditions of every block. */
    public static Optional<OrderTable> of(OrderScheme scheme, int blocks, int perBlock, int each, long seed) {
        double count = scheme.rowCount(blocks, blocks) * scheme.rowCount(perBlock, each);
        if (count > MAX_ROWS) {
            return Optional.empty();
        }
        int innerRows = (int) scheme.rowCount(perBlock, each);
        IntFunction<List<Integer>> rows =
                row -> scheme.row(blocks, blocks, row / innerRows, Seeds.derive(seed, "blocks", row)).stream()
                        .flatMap(block ->
                                scheme
                                        .row(perBlock, each, row % innerRows, Seeds.derive(seed, "block", row, block))
                                        .stream()
                                        .map(inner -> block * perBlock + inner))
                        .toList();
        int length = blocks * each;
        return Optional.of(new OrderTable(
                scheme,
                scheme == OrderScheme.RANDOM ? OptionalInt.empty() : OptionalInt.of((int) count),
                rows,
                new Shape(length, length, length, length, false),
                false));
    }

    /** The experimenter's own rows, of which there is at least one. */
    public static OrderTable of(List<List<Integer>> rows) {
        IntSummaryStatistics lengths = rows.stream().mapToInt(List::size).summaryStatistics();
        IntSummaryStatistics different =
                rows.stream().mapToInt(row -> Set.copyOf(row).size()).summaryStatistics();
        Shape shape = new Shape(
                lengths.getMin(),
                lengths.getMax(),
                different.getMin(),
                different.getMax(),
                different.getSum() < lengths.getSum());
        return new OrderTable(OrderScheme.TABLE, OptionalInt.of(rows.size()), rows::get, shape, false);
    }

    /** Each row, and then the same backwards: AB becomes ABBA. */
    public OrderTable thereAndBack() {
        IntFunction<List<Integer>> longer = row -> {
            List<Integer> both = new ArrayList<>(rows.apply(row));
            Collections.reverse(both);
            both.addAll(0, rows.apply(row));
            return List.copyOf(both);
        };
        Shape twice = new Shape(2 * shape.shortest(), 2 * shape.longest(), shape.fewest(), shape.most(), true);
        return new OrderTable(scheme, size, longer, twice, true);
    }

    public List<Integer> row(int row) {
        return rows.apply(Objects.checkIndex(row, size.orElse(Integer.MAX_VALUE)));
    }
}
