package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StudyFormat.BALANCE_WITHIN;
import static org.stridelab.protocols.study.StudyFormat.CONDITIONS_EACH;
import static org.stridelab.protocols.study.StudyFormat.FACTORS;
import static org.stridelab.protocols.study.StudyFormat.FORMAT;
import static org.stridelab.protocols.study.StudyFormat.ID;
import static org.stridelab.protocols.study.StudyFormat.LEVELS;
import static org.stridelab.protocols.study.StudyFormat.LEVEL_SETTINGS;
import static org.stridelab.protocols.study.StudyFormat.LEVEL_WORLD;
import static org.stridelab.protocols.study.StudyFormat.MIRRORED;
import static org.stridelab.protocols.study.StudyFormat.ORDER;
import static org.stridelab.protocols.study.StudyFormat.SEED;
import static org.stridelab.protocols.study.StudyFormat.SESSIONS;
import static org.stridelab.protocols.study.StudyFormat.SESSION_CONDITIONS;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.server.web.Refusal;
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
    /** Of random orders, which have no table to take over. */
    private static final int EXAMPLE_ROWS = 2;
    /** More would not fit into a study file. */
    private static final int MAX_ROWS_TAKEN_OVER = 5040;

    private OrderForm() {}

    static Group of(FormSource sheet) {
        Place order = sheet.get(ORDER);
        Group card = sheet.parts().add(new Group(order, Group.Look.CARD, "The order of the conditions"), order);
        if (order.value().isArray()) {
            card.control(ORDER)
                    .help(
                            "One order on each line, with > between its conditions. An order may repeat conditions, or leave some out. Rows pasted from a spreadsheet work too.");
        }
        Stream.of(CONDITIONS_EACH, MIRRORED).forEach(field -> sheet.parts().add(card, sheet.get(field)));
        card.control(CONDITIONS_EACH).orElse("all");
        if (sheet.mayChange(order)) {
            card.with(
                    order.value().isArray()
                            ? Action.of("remove", order, "Use a scheme instead", order::remove)
                            : Action.of("own", order, "Write my own table", () -> startTable(sheet)));
        }
        Group roster = new Group(sheet.get(BALANCE_WITHIN), Group.Look.CARD, "The roster")
                .help(
                        "A roster column with the name of a between-subjects factor puts each participant in that level. An empty cell leaves it to the order.");
        return Group.page(sheet.study()).with(card).with(sheet.parts().add(roster, sheet.get(BALANCE_WITHIN)));
    }

    static Control control(Place order) {
        if (!order.value().isArray()) {
            String scheme = order.isPresent() ? order.text() : SCHEMES.get(0).value();
            return Control.select(order, "Scheme", SCHEMES, Typed::words).showing(scheme);
        }
        String rows = rowsOf(References.withNames(order.value(), order.root()));
        return Control.prose(
                order, "Your own orders", rows, typed -> References.withLevels(table(typed), order.root()));
    }

    /** The draft's factors and orders as a study, whatever is wrong in its other sections. */
    static Optional<Study> ordersOf(FormSource sheet) {
        ObjectNode tree = Typed.object().put(FORMAT.key(), 1).put(ID.key(), "orders");
        Place study = Place.ofStudy(tree);
        study.copy(sheet.study(), SEED, ORDER, CONDITIONS_EACH, MIRRORED, BALANCE_WITHIN, FACTORS);
        study.get(SESSIONS).get(SESSION_CONDITIONS).set("repeat");
        for (Place factor : study.get(FACTORS).entries()) {
            for (Place level : factor.get(LEVELS).entries()) {
                level.get(LEVEL_SETTINGS).remove();
                level.get(LEVEL_WORLD).remove();
            }
        }
        try {
            return Optional.of(StudyFile.read("The draft", StudyTree.file(tree), Catalogue.builtIn()));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    private static Place startTable(FormSource sheet) {
        ArrayNode rows = Typed.array();
        ordersOf(sheet).ifPresent(study -> {
            List<Condition> conditions = study.design().orderedConditions();
            int size = study.orders().size().orElse(EXAMPLE_ROWS);
            if (size > MAX_ROWS_TAKEN_OVER) {
                throw Refusal.tooLarge("This scheme's " + size
                        + " orders do not fit into a study file. Start your own table from another scheme.");
            }
            IntStream.range(0, size)
                    .forEach(row -> rows.add(Typed.list(study.orders().row(row).stream()
                            .map(at -> conditions.get(at).name()))));
        });
        // The table has what these did to the scheme's orders.
        sheet.get(CONDITIONS_EACH).remove();
        sheet.get(MIRRORED).remove();
        return sheet.get(ORDER).set(References.withLevels(rows, sheet.study()));
    }

    private static String rowsOf(JsonNode table) {
        String separator = table.toString().contains(">") ? "\t" : " > ";
        return table.valueStream().map(row -> Typed.joined(row, separator)).collect(Collectors.joining("\n"));
    }

    private static JsonNode table(String typed) {
        ArrayNode rows = Typed.array();
        typed.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String separator =
                    SEPARATORS.stream().filter(line::contains).findFirst().orElse(" ");
            rows.add(Typed.list(Stream.of(line.split(separator))));
        });
        return rows;
    }
}
