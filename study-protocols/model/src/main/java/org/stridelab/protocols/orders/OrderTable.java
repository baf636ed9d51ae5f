package org.stridelab.protocols.orders;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/**
 * The orders in which the within-subject conditions can be run. Conditions are numbered from 0, block by block; a
 * design with no blocked factor has one block.
 *
 * @param size the number of rows; empty for random orders, of which there is always one more
 */
public record OrderTable(OrderScheme scheme, OptionalInt size, IntFunction<List<Integer>> rows) {
    public static final int MAX_ROWS = 50_000;

    /** Every order of the blocks, crossed with every order within a block; empty past {@link #MAX_ROWS}. */
    public static Optional<OrderTable> of(OrderScheme scheme, int blocks, int perBlock, long seed) {
        double count = scheme.rowCount(blocks) * scheme.rowCount(perBlock);
        if (count > MAX_ROWS) {
            return Optional.empty();
        }
        int innerRows = (int) scheme.rowCount(perBlock);
        IntFunction<List<Integer>> rows =
                row -> scheme.row(blocks, row / innerRows, Seeds.derive(seed, "blocks", row)).stream()
                        .flatMap(block ->
                                scheme.row(perBlock, row % innerRows, Seeds.derive(seed, "block", row, block)).stream()
                                        .map(inner -> block * perBlock + inner))
                        .toList();
        return Optional.of(new OrderTable(
                scheme, scheme == OrderScheme.RANDOM ? OptionalInt.empty() : OptionalInt.of((int) count), rows));
    }

    public List<Integer> row(int row) {
        return rows.apply(Objects.checkIndex(row, size.orElse(Integer.MAX_VALUE)));
    }
}
