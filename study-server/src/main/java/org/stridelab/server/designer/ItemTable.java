package org.stridelab.server.designer;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a questionnaire's items from a spreadsheet. What the items say is then checked like anything typed. */
final class ItemTable {
    private static final Table.Limits LIMITS = new Table.Limits(1 << 20, 100, 5000);
    private static final List<String> TEXT = List.of("text", "question", "wording");
    private static final Map<String, List<String>> HEADINGS = Map.of(
            "text", TEXT,
            "id", List.of("id", "item id", "code", "item"),
            "low", List.of("low", "left", "low anchor", "left anchor"),
            "high", List.of("high", "right", "high anchor", "right anchor"),
            "labels", List.of("labels", "anchors"));
    private static final String COLUMNS =
            "A CSV or xlsx file of up to 1 MB, or rows pasted from a spreadsheet, with a header "
                    + "row and one item on each row. It replaces the items that are there.\n\nThe column “text” has the question, "
                    + "and “low” and “high” the labels of a scale's ends (or “labels”, with | between them). ";

    private final Table table;
    private final Map<String, OptionalInt> columns = new HashMap<>();

    private ItemTable(byte[] bytes) {
        table = Table.read("The table", bytes, LIMITS, TEXT);
    }

    static Upload upload(Place items, Optional<Questionnaire> builtIn) {
        String more = builtIn.map(instrument -> "“id” names the item, such as "
                        + instrument.items().get(0).id()
                        + (Instruments.needsWording(instrument.id())
                                ? " or " + instrument.items().get(0).text()
                                : "")
                        + "; without it, the rows must be all "
                        + instrument.items().size() + " items in order.")
                .orElse(
                        "Optional columns are “id”, “type” (scale, choice, number or text), “min”, “max”, “step”, “choices” "
                                + "(with | between them), “optional” and “private” (yes or no). A scale runs from 1 to 7 unless you say otherwise.");
        return new Upload(
                items,
                "Import items",
                COLUMNS + more,
                ".csv,.tsv,.txt,.xlsx",
                bytes -> replace(items, new ItemTable(bytes).items(builtIn)));
    }

    /** An item with the id of one that was there is that item, and stays in its scores. */
    private static void replace(Place items, ArrayNode imported) {
        Place earlier = Place.root(items.parent().part(), (ObjectNode)
                        items.parent().value().deepCopy())
                .get(items.field());
        Identities.give(items.set(imported), earlier, Place.newIdentity());
    }

    private ArrayNode items(Optional<Questionnaire> builtIn) {
        ArrayNode items = Typed.list(Stream.empty());
        List<Table.Row> rows = table.rows();
        if (rows.isEmpty()) {
            table.problems().add(table.header().line(), "", "there are no items below the header");
        } else if (builtIn.isPresent()
                && column("id").isEmpty()
                && rows.size() != builtIn.get().items().size()) {
            table.problems()
                    .add(
                            0,
                            "",
                            "without a column \"id\" it needs all "
                                    + builtIn.get().items().size() + " items in order, but it has " + rows.size());
        } else {
            for (Table.Row row : rows) {
                int at = items.size();
                items.add(builtIn.map(instrument -> worded(row, at, instrument, items))
                        .orElseGet(() -> own(row, at)));
                if (cell(row, "text").isEmpty()) {
                    table.reject(row, column("text").orElseThrow(), "is empty");
                }
            }
        }
        table.problems().throwIfAny();
        return items;
    }

    private ObjectNode own(Table.Row row, int at) {
        String type = cell(row, "type").toLowerCase(Locale.ROOT);
        if (type.isEmpty()) {
            type = cell(row, "choices").isEmpty() ? "scale" : "choice";
        }
        String id = cell(row, "id").toLowerCase(Locale.ROOT);
        ObjectNode item = Typed.object()
                .put("id", id.isEmpty() ? "q" + (at + 1) : id.matches("\\d+") ? "q" + id : id)
                .put("type", type)
                .put("text", cell(row, "text"));
        switch (type) {
            case "scale" -> range(row, item.put("min", 1).put("max", 7)).set("labels", labels(row));
            case "number" -> range(row, item);
            case "choice" -> item.set("choices", Controls.betweenBars(cell(row, "choices")));
            case "text" -> {}
            default ->
                table.reject(
                        row,
                        column("type").orElseThrow(),
                        "must be scale, choice, number or text, not " + Wording.quote(type));
        }
        flag(row, "optional").filter(Boolean::booleanValue).ifPresent(yes -> item.put("optional", true));
        flag(row, "private").ifPresent(stated -> item.put("private", stated));
        return item;
    }

    private ObjectNode worded(Table.Row row, int at, Questionnaire builtIn, ArrayNode earlier) {
        String id = Table.plainHeading(cell(row, "id"));
        Optional<Item> item = column("id").isEmpty()
                ? Optional.of(builtIn.items().get(at))
                : builtIn.items().stream()
                        .filter(known -> id.equals(Table.plainHeading(known.id()))
                                || id.equals(Table.plainHeading(known.text()))
                                || known.id().equals(builtIn.id() + id))
                        .findFirst();
        ObjectNode node =
                Typed.object().put("id", item.map(Item::id).orElse("")).put("text", cell(row, "text"));
        if (item.isEmpty()) {
            table.reject(
                    row,
                    column("id").orElseThrow(),
                    Wording.quote(cell(row, "id")) + " is not an item of this questionnaire; "
                            + Wording.didYouMean(
                                    id, builtIn.items().stream().map(Item::id).toList()));
        } else if (earlier.valueStream().anyMatch(other -> other.get("id").equals(node.get("id")))) {
            table.reject(row, column("id").orElseThrow(), item.get().id() + " stands twice");
        } else if (item.get().type() == Item.Type.SCALE) {
            node.set("labels", labels(row));
        } else if (item.get().type() == Item.Type.CHOICE
                && !cell(row, "choices").isEmpty()) {
            node.set("choices", Controls.betweenBars(cell(row, "choices")));
        }
        return node;
    }

    private Optional<Boolean> flag(Table.Row row, String key) {
        String cell = cell(row, key);
        boolean yes = cell.matches("(?i)yes|y|true|1|x");
        if (!yes && !cell.matches("(?i)no|n|false|0|")) {
            table.reject(row, column(key).orElseThrow(), "must be yes or no, not " + Wording.quote(cell));
        }
        return cell.isEmpty() ? Optional.empty() : Optional.of(yes);
    }

    private ObjectNode range(Table.Row row, ObjectNode item) {
        for (String key : List.of("min", "max", "step")) {
            if (!cell(row, key).isEmpty()) {
                item.set(key, Typed.number(cell(row, key)));
            }
        }
        return item;
    }

    private JsonNode labels(Table.Row row) {
        if (!cell(row, "labels").isEmpty()) {
            return Controls.betweenBars(cell(row, "labels"));
        }
        ArrayNode ends = Typed.list(Stream.of(cell(row, "low"), cell(row, "high")));
        return ends.isEmpty() ? ends.nullNode() : ends;
    }

    private String cell(Table.Row row, String key) {
        return column(key).isPresent() ? row.cells().get(column(key).getAsInt()) : "";
    }

    private OptionalInt column(String key) {
        return columns.computeIfAbsent(
                key,
                unused -> HEADINGS.getOrDefault(key, List.of(key)).stream()
                        .flatMapToInt(heading -> table.column(heading).stream())
                        .findFirst());
    }
}
