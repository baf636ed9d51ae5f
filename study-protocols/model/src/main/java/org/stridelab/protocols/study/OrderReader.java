package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.orders.OrderScheme;
import org.stridelab.protocols.orders.OrderTable;

/** Reads the "order" of a study file: a scheme's name, or the experimenter's own table. */
final class OrderReader {
    private OrderReader() {}

    /** Without a design, whose factors had problems, only the scheme's name is checked. */
    static Optional<OrderTable> read(Values study, @Nullable Design design) {
        JsonField field = study.get(StudyFormat.ORDER);
        Optional<OrderTable> table = field.isList()
                ? Optional.ofNullable(design).flatMap(known -> supplied(field, known))
                : ofScheme(study, design);
        if (field.isList() && study.at(StudyFormat.CONDITIONS_EACH).isPresent()) {
            study.at(StudyFormat.CONDITIONS_EACH)
                    .reject("goes with a scheme; in your own table, leave conditions out of the rows");
        }
        return study.get(StudyFormat.MIRRORED) ? table.map(OrderTable::thereAndBack) : table;
    }

    private static Optional<OrderTable> ofScheme(Values study, @Nullable Design design) {
        JsonField field = study.get(StudyFormat.ORDER);
        OrderScheme scheme =
                field.isPresent() ? field.constant(OrderScheme.NAMED).orElse(null) : OrderScheme.NAMED.get(0);
        if (scheme == null || design == null) {
            return Optional.empty();
        }
        int conditions = design.orderedConditions().size();
        int perBlock = conditions / design.blocks();
        int each = study.find(StudyFormat.CONDITIONS_EACH).map(Long::intValue).orElse(conditions);
        if (each != conditions && study.isSound(StudyFormat.CONDITIONS_EACH)) {
            objectionToFewer(scheme, design, each).ifPresent(study.at(StudyFormat.CONDITIONS_EACH)::reject);
        }
        Optional<OrderTable> table =
                OrderTable.of(scheme, design.blocks(), perBlock, Math.min(each, perBlock), study.get(StudyFormat.SEED));
        if (table.isEmpty()) {
            field.reject(scheme.label() + " of " + conditions + " conditions has more than the limit of "
                    + OrderTable.MAX_ROWS + " orders; use balanced-latin-square or random");
        }
        return table;
    }

    private static Optional<String> objectionToFewer(OrderScheme scheme, Design design, int each) {
        int conditions = design.orderedConditions().size();
        if (each > conditions) {
            return Optional.of("is more than the study's within-subject conditions, of which there "
                    + (conditions == 1 ? "is 1" : "are " + conditions));
        }
        if (scheme == OrderScheme.FIXED) {
            return Optional.of("would leave the last conditions to nobody, since the order is fixed");
        }
        return Optional.of("cannot go with a blocked factor; write your own table of orders")
                .filter(unused -> design.blocks() > 1);
    }

    private static Optional<OrderTable> supplied(JsonField table, Design design) {
        List<String> names =
                design.orderedConditions().stream().map(Condition::name).toList();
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
            // A row that repeats conditions may well come back to a block.
            if (Set.copyOf(order).size() == order.size() && splitsABlock(order, perBlock)) {
                row.reject("must keep the conditions of each level of a blocked factor together");
            }
            rows.add(order);
        }
        return rows.isEmpty() ? Optional.empty() : Optional.of(OrderTable.of(rows));
    }

    private static boolean splitsABlock(List<Integer> order, int perBlock) {
        List<Integer> begun = IntStream.range(0, order.size())
                .filter(at -> at == 0 || order.get(at) / perBlock != order.get(at - 1) / perBlock)
                .mapToObj(at -> order.get(at) / perBlock)
                .toList();
        return Set.copyOf(begun).size() < begun.size();
    }
}
