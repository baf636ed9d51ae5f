package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.orders.OrderScheme;
import org.stridelab.protocols.orders.OrderTable;

/** Reads the "order" of a study file: a scheme's name, or the experimenter's own table. */
final class OrderReader {
    private OrderReader() {}

    /** Without a design, whose factors had problems, only the scheme's name is checked. */
    static Optional<OrderTable> read(JsonField field, @Nullable Design design, long seed) {
        if (field.isList()) {
            return Optional.ofNullable(design).map(known -> supplied(field, known));
        }
        OrderScheme scheme =
                field.isPresent() ? field.constant(OrderScheme.NAMED).orElse(null) : OrderScheme.NAMED.get(0);
        if (scheme == null || design == null) {
            return Optional.empty();
        }
        int conditions = design.withinConditions().size();
        Optional<OrderTable> table = OrderTable.of(scheme, design.blocks(), conditions / design.blocks(), seed);
        if (table.isEmpty()) {
            field.reject(scheme.label() + " of " + conditions + " conditions has more than the limit of "
                    + OrderTable.MAX_ROWS + " orders; use balanced-latin-square or random");
        }
        return table;
    }

    private static OrderTable supplied(JsonField table, Design design) {
        List<String> names =
                design.withinConditions().stream().map(Condition::name).toList();
        int perBlock = names.size() / design.blocks();
        List<List<Integer>> rows = new ArrayList<>();
        for (JsonField row : table.items(1, OrderTable.MAX_ROWS)) {
            int before = table.problems().count();
            List<Integer> order = row.items(1, 1000).stream()
                    .map(cell -> names.indexOf(cell.known(names, "a within-subject condition", 600)))
                    .toList();
            if (table.problems().count() > before) {
                continue;
            }
            if (order.size() != names.size() || Set.copyOf(order).size() != names.size()) {
                row.reject("must name each of these conditions once: " + String.join(", ", names));
            } else if (IntStream.range(0, order.size())
                    .anyMatch(at -> order.get(at) / perBlock != order.get(at - at % perBlock) / perBlock)) {
                row.reject("must keep the conditions of each level of a blocked factor together");
            }
            rows.add(order);
        }
        return new OrderTable(OrderScheme.TABLE, OptionalInt.of(rows.size()), rows::get);
    }
}
