package org.stridelab.server.designer;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The order of the conditions: a scheme, or the researcher's own table. */
final class OrderForm {
    private static final List<Option> SCHEMES = List.of(
            new Option("balanced-latin-square", "Balanced Latin square"),
            new Option("latin-square", "Latin square"),
            new Option("all-permutations", "All permutations"),
            new Option("random", "Random"),
            new Option("fixed", "Fixed, as the levels are listed"));
    private static final List<String> SEPARATORS = List.of("\t", ">", ";", ",");
    private static final int MOST_ROWS_OFFERED = 24;

    private OrderForm() {}

    static Group of(Sheet sheet) {
        Place order = sheet.study().get("order");
        Group card = new Group(order, Group.Look.CARD, "The order of the conditions");
        boolean own = order.value().isArray();
        card.with(sheet.structural(
                own
                        ? Field.prose(order, "Your own orders", rowsOf(order.value()), OrderForm::table)
                                .help(
                                        "One order on each line, naming every within-subject condition once, with > between "
                                                + "them. Rows pasted from a spreadsheet work too.")
                        : Field.select(order, "Scheme", SCHEMES, SCHEMES.get(0).value())
                                .help("A balanced Latin square balances position and what follows what with the fewest "
                                        + "participants. A plain one balances only position.")));
        if (!sheet.fixed()) {
            card.with(
                    own
                            ? Action.of("remove", order, "Use a scheme instead", "Use a scheme instead", () -> {
                                order.remove();
                                return order;
                            })
                            : Action.of(
                                    "own", order, "Write my own table", "Write my own table", () -> startTable(sheet)));
        }
        return new Group(sheet.study(), Group.Look.PLAIN, "").with(card);
    }

    /** The draft's factors and orders as a study, whatever is wrong in its other sections. */
    static Optional<Study> ordersOf(Sheet sheet) {
        ObjectNode tree = Trees.template("{'format': 1, 'id': 'orders'}");
        for (String key : List.of("seed", "order", "factors")) {
            if (sheet.study().get(key).isPresent()) {
                tree.set(key, sheet.study().get(key).value().deepCopy());
            }
        }
        new Place(tree)
                .get("factors")
                .items()
                .forEach(factor -> factor.get("levels")
                        .items()
                        .forEach(level -> level.get("settings").remove()));
        try {
            return Optional.of(StudyFile.read("The draft", Trees.file(tree), Catalogue.builtIn()));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    private static Place startTable(Sheet sheet) {
        Place order = sheet.study().get("order");
        ArrayNode rows = Typed.list(Stream.empty());
        ordersOf(sheet).ifPresent(study -> {
            List<Condition> conditions = study.design().withinConditions();
            for (int row = 0; row < Math.min(study.orders().size().orElse(2), MOST_ROWS_OFFERED); row++) {
                rows.add(Typed.list(study.orders().row(row).stream()
                        .map(at -> conditions.get(at).name())));
            }
        });
        order.set(rows);
        return order;
    }

    private static String rowsOf(JsonNode table) {
        String separator = table.toString().contains(">") ? "\t" : " > ";
        return table.valueStream()
                .map(row -> row.valueStream().map(Typed::text).collect(Collectors.joining(separator)))
                .collect(Collectors.joining("\n"));
    }

    private static JsonNode table(String typed) {
        ArrayNode rows = Typed.list(Stream.empty());
        typed.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String separator =
                    SEPARATORS.stream().filter(line::contains).findFirst().orElse(" ");
            rows.add(Typed.list(Stream.of(line.split(separator))));
        });
        return rows;
    }
}
