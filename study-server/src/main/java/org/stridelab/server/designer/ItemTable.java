package org.stridelab.server.designer;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.ITEM_ID;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.LABELS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MAX;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MIN;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.NUMBER;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.OPTIONAL;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.PRIVATE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTION;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCALE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.STEP;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TEXT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.tables.Table;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a questionnaire's items from a spreadsheet. What the items say is then checked like anything typed. */
final class ItemTable {
    private static final Pattern NUMBERED_LABEL = Pattern.compile("(-?\\d{1,3}) *[=:] *(.+)");
    private static final String COLUMNS =
            "A CSV or xlsx file of up to 1 MB, or rows pasted from a spreadsheet, with a header "
                    + "row and one item on each row. It replaces the items that are there.\n\nThe column “text” has the question, "
                    + "and “low” and “high” the labels of a scale's ends (or “labels”, with | between them). ";

    private final ItemCells cells;
    private final Table table;

    /** The ids that were made up here, and so do not make an item the one that had that id before. */
    private final Set<String> strangers = new HashSet<>();

    private final List<String> withoutPoints = new ArrayList<>();

    private ItemTable(byte[] bytes) {
        cells = new ItemCells(bytes);
        table = cells.table();
    }

    static Upload upload(Place items, Optional<Questionnaire> builtIn) {
        String more = builtIn.map(instrument -> "“id” names the item, such as 1 or "
                        + (Instruments.needsWording(instrument.id())
                                ? instrument.items().get(0).text()
                                : instrument.items().get(0).id())
                        + "; without it, the rows must be all "
                        + instrument.items().size() + " items in order.")
                .orElse(
                        "Optional columns are “id”, “points”, “reversed”, “subscale”, “type” (scale, choice, number or text), “min”, “max”, “step”, “choices” "
                                + "(with | between them), “optional” and “private” (yes or no). A scale runs from 1 to 7 unless you say otherwise.");
        return new Upload(
                items,
                "Import items",
                COLUMNS + more,
                ".csv,.tsv,.txt,.xlsx",
                bytes -> new ItemTable(bytes).into(items, builtIn));
    }

    /** Returns what became of each column and each score. */
    private String into(Place items, Optional<Questionnaire> builtIn) {
        List<ItemScores.Imported> imported = new ArrayList<>();
        List<String> ids = builtIn.map(this::idsOf).orElseGet(() -> ownIds(items));
        for (Table.Row row : table.rows()) {
            String id = ids.get(imported.size());
            ObjectNode item =
                    Typed.object().put(ITEM_ID.key(), id).put(QUESTION.key(), cells.cell(row, ItemColumn.TEXT));
            if (cells.cell(row, ItemColumn.TEXT).isEmpty()) {
                cells.reject(row, ItemColumn.TEXT, "is empty");
            }
            Optional<Place> earlier = strangers.contains(id) ? Optional.empty() : items.named(id);
            builtIn.ifPresentOrElse(
                    instrument -> instrument.item(id).ifPresent(known -> word(row, item, known, instrument)),
                    () -> define(row, item, earlier));
            earlier.ifPresent(was -> keep(was, item, OPTIONAL, PRIVATE));
            String score = builtIn.isPresent() ? "" : Typed.slug(cells.cell(row, ItemColumn.SUBSCALE), "_", 40);
            imported.add(new ItemScores.Imported(item, strangers.contains(id), reversed(row), score));
        }
        table.problems().throwIfAny();
        cells.noteColumns();
        if (!withoutPoints.isEmpty()) {
            table.note("No points are given for " + Wording.quoted(withoutPoints) + ", so the scale ends at 7.");
        }
        ItemScores.replace(items, imported).forEach(table::note);
        return String.join(" ", table.notes());
    }

    /** Without ids, only its words show that an item is one that was there.  */
    private List<String> ownIds(Place items) {
        cells.all(ItemColumn.ID).stream()
                .min(Comparator.comparing(column -> cells.holds(column, cell -> cell.matches("[\\d.]+"))))
                .ifPresent(chosen -> cells.choose(ItemColumn.ID, List.of(chosen)));
        Map<String, String> earlier = new HashMap<>();
        items.entries().forEach(item -> earlier.put(item.get(QUESTION).text(), item.name()));
        List<String> ids = new ArrayList<>();
        for (Table.Row row : table.rows()) {
            String id = cells.cell(row, ItemColumn.ID)
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("\\.0*$", "")
                    .replaceAll("[ .-]+", "_");
            ids.add(
                    id.isEmpty()
                            ? Objects.requireNonNullElse(earlier.remove(cells.cell(row, ItemColumn.TEXT)), "")
                            : id.matches("\\d.*") ? "q" + id : id);
        }
        for (int at = 0; at < ids.size(); at++) {
            if (ids.get(at).isEmpty()) {
                ids.set(at, Typed.unused("q" + (at + 1), "_", ids::contains));
                strangers.add(ids.get(at));
            }
        }
        return ids;
    }

    /** By the columns that number the items. One that only counts the rows gives way to one that does not. */
    private List<String> idsOf(Questionnaire builtIn) {
        List<String> inOrder = builtIn.items().stream().map(Item::id).toList();
        Map<List<String>, Integer> readings = new LinkedHashMap<>();
        for (int column = 0; column < table.headings().size(); column++) {
            int at = column;
            List<String> ids = table.cells(at).map(cell -> idOf(cell, builtIn)).toList();
            if (cells.all(ItemColumn.ID).contains(column)
                    || (cells.meaningOf(column).isEmpty()
                            && ids.size() == inOrder.size()
                            && ids.containsAll(inOrder))) {
                readings.putIfAbsent(ids, column);
            }
        }
        if (readings.size() > 1) {
            readings.remove(
                    inOrder.subList(0, Math.min(inOrder.size(), table.rows().size())));
        }
        if (readings.size() > 1) {
            throw cells.refusal(Wording.quoted(
                            readings.values().stream().map(table::heading).toList())
                    + " number the items in different ways; keep one of them");
        }
        if (readings.isEmpty() && table.rows().size() != inOrder.size()) {
            throw cells.refusal("without a column \"id\" it needs all " + inOrder.size()
                    + " items in order, but it has " + table.rows().size());
        }
        List<String> ids = readings.keySet().stream().findFirst().orElse(inOrder);
        cells.choose(ItemColumn.ID, List.copyOf(readings.values()));
        for (int at = 0; at < ids.size(); at++) {
            Table.Row row = table.rows().get(at);
            String cell = cells.cell(row, ItemColumn.ID);
            if (ids.get(at).isEmpty()) {
                cells.reject(
                        row,
                        ItemColumn.ID,
                        Wording.quote(cell) + " is not an item of this questionnaire; "
                                + Wording.didYouMean(cell, inOrder));
            } else if (ids.indexOf(ids.get(at)) < at) {
                cells.reject(row, ItemColumn.ID, ids.get(at) + " stands twice");
            }
        }
        return ids;
    }

    private static String idOf(String cell, Questionnaire builtIn) {
        String plain = Table.plainHeading(ItemCells.asTyped(cell))
                .replaceFirst("^(?:" + builtIn.id() + ")?(?:item|frage|question|q|f|nr)?0*(?=\\d+r?$)", builtIn.id())
                .replaceFirst("(?<=\\d)r$", "");
        return builtIn.items().stream()
                .filter(item ->
                        plain.equals(Table.plainHeading(item.id())) || plain.equals(Table.plainHeading(item.text())))
                .map(Item::id)
                .findFirst()
                .orElse("");
    }

    private void define(Table.Row row, ObjectNode item, Optional<Place> earlier) {
        String stated =
                cells.cell(row, ItemColumn.TYPE).toLowerCase(Locale.ROOT).replaceFirst("likert.*|skala", "scale");
        boolean choices = !cells.cell(row, ItemColumn.CHOICES).isEmpty()
                && cells.cell(row, ItemColumn.POINTS).isEmpty()
                && !reversed(row).orElse(false);
        Optional<Part> named = Stream.of(SCALE, CHOICE, NUMBER, TEXT)
                .filter(part -> part.tagValue().equals(stated))
                .findFirst();
        if (named.isEmpty() && !stated.isEmpty()) {
            cells.reject(row, ItemColumn.TYPE, "must be scale, choice, number or text, not " + Wording.quote(stated));
        }
        Part kind = named.orElseGet(() -> choices
                ? CHOICE
                : cells.cell(row, ItemColumn.POINTS).isEmpty()
                        ? earlier.map(Place::part).orElse(SCALE)
                        : SCALE);
        kind.tag().ifPresent(tag -> item.put(tag.key(), tag.value()));
        if (kind.equals(CHOICE)) {
            item.set(CHOICES.key(), Typed.exactList(split(cells.cell(row, ItemColumn.CHOICES))));
        } else if (!kind.equals(TEXT)) {
            item.setAll(scale(row, kind.equals(SCALE)));
        }
        if (!item.has(MIN.key()) && !item.has(MAX.key())) {
            earlier.filter(was -> was.is(kind)).ifPresent(was -> keep(was, item, MIN, MAX, STEP, LABELS, CHOICES));
        }
        if (kind.equals(SCALE)) {
            item.putIfAbsent(MIN.key(), Typed.number("1"));
            if (item.putIfAbsent(MAX.key(), Typed.number("7")) == null) {
                withoutPoints.add(item.path(ITEM_ID.key()).asText());
            }
        }
        flag(row, ItemColumn.OPTIONAL).ifPresent(optional -> item.put(OPTIONAL.key(), optional));
        flag(row, ItemColumn.PRIVATE).ifPresent(hidden -> item.put(PRIVATE.key(), hidden));
    }

    /** What the table does not say of an item stays as it was: a table of new wordings makes no private answer public. */
    private static void keep(Place earlier, ObjectNode item, Field<?>... fields) {
        Stream.of(fields).map(earlier::get).filter(Place::isPresent).forEach(had -> {
            JsonNode given = item.path(had.field().key());
            if (given.isMissingNode() || given.isNull() || (given.isArray() && given.isEmpty())) {
                item.set(had.field().key(), had.value());
            }
        });
    }

    /** A built-in's scale and key stay, so a table that has others would be scored wrongly. */
    private void word(Table.Row row, ObjectNode node, Item item, Questionnaire builtIn) {
        if (item.type() == Item.Type.CHOICE
                && !cells.cell(row, ItemColumn.CHOICES).isEmpty()) {
            node.set(CHOICES.key(), Typed.exactList(split(cells.cell(row, ItemColumn.CHOICES))));
        } else if (item.type() == Item.Type.SCALE) {
            ObjectNode scale = scale(row, true);
            node.set(LABELS.key(), scale.get(LABELS.key()));
            double span = scale.path(MAX.key()).asDouble(Double.NaN)
                    - scale.path(MIN.key()).asDouble(item.min());
            if (!Double.isNaN(span)
                    && span != item.max() - item.min()
                    && span != item.options().size() - 1) {
                cells.reject(
                        row,
                        item.id() + " has " + item.options().size()
                                + " points; for another scale, add your own questionnaire");
            }
        }
        boolean inKey =
                builtIn.scores().stream().anyMatch(score -> score.reversed().contains(item.id()));
        if (reversed(row).orElse(inKey) != inKey) {
            cells.reject(
                    row,
                    "this row is read as " + item.id() + ", which the key "
                            + (inKey ? "reverses" : "does not reverse")
                            + "; give the items' numbers in a column \"id\", or add your own questionnaire for another key");
        }
    }

    /** The range as far as the row says it, by its own columns, its points or its labels; and a scale's labels. */
    private ObjectNode scale(Table.Row row, boolean labelled) {
        ObjectNode scale = Typed.object();
        Map.of(ItemColumn.MIN, MIN, ItemColumn.MAX, MAX, ItemColumn.STEP, STEP).forEach((column, field) -> {
            if (!cells.cell(row, column).isEmpty()) {
                scale.set(field.key(), Typed.number(cells.cell(row, column)));
            }
        });
        if (!labelled) {
            return scale;
        }
        List<String> labels = labels(row);
        Matcher points = ItemCells.POINTS.matcher(cells.cell(row, ItemColumn.POINTS));
        List<Matcher> numbered = labels.stream()
                .map(NUMBERED_LABEL::matcher)
                .filter(Matcher::matches)
                .toList();
        if (numbered.size() > 1 && numbered.size() == labels.size()) {
            labels = numbered.stream().map(label -> label.group(2)).toList();
            scale.putIfAbsent(MIN.key(), Typed.number(numbered.get(0).group(1)));
            scale.putIfAbsent(
                    MAX.key(), Typed.number(numbered.get(numbered.size() - 1).group(1)));
        }
        int count = labels.size() > 2 && !scale.has(MAX.key()) ? labels.size() : 0;
        if (points.matches()) {
            count = Integer.parseInt(points.group(2));
            if (points.group(1) != null) {
                scale.putIfAbsent(MIN.key(), Typed.number(points.group(1)));
                count = (int) ((count - Integer.parseInt(points.group(1)))
                                / scale.path(STEP.key()).asDouble(1))
                        + 1;
            }
        } else if (!cells.cell(row, ItemColumn.POINTS).isEmpty()) {
            cells.reject(row, ItemColumn.POINTS, "must be the number of points, such as 5, or a range, such as 0-4");
        }
        if (count > 0) {
            scale.putIfAbsent(MIN.key(), Typed.number("1"));
            double max = scale.path(MIN.key()).asDouble(1)
                    + (count - 1) * scale.path(STEP.key()).asDouble(1);
            scale.putIfAbsent(MAX.key(), Typed.number(Decimals.format(max)));
            if (scale.path(MAX.key()).asDouble(max) != max) {
                cells.reject(row, ItemColumn.POINTS, "does not agree with the row's lowest and highest value");
            }
        }
        return scale.set(LABELS.key(), labels.isEmpty() ? scale.nullNode() : Typed.exactList(labels));
    }

    private List<String> labels(Table.Row row) {
        List<Integer> ofPoints = cells.all(ItemColumn.POINT_LABEL).stream()
                .sorted(Comparator.comparing(column -> Integer.parseInt(
                        table.heading(column).replaceFirst("\\(.*", "").replaceAll("\\D", ""))))
                .toList();
        cells.use(ItemColumn.POINT_LABEL);
        List<String> each = new ArrayList<>(ofPoints.stream().map(row::cell).toList());
        while (!each.isEmpty() && each.get(each.size() - 1).isEmpty()) {
            each.remove(each.size() - 1);
        }
        return Stream.of(
                        split(cells.cell(row, ItemColumn.LABELS)),
                        each,
                        Stream.of(cells.cell(row, ItemColumn.LOW), cells.cell(row, ItemColumn.HIGH))
                                .filter(end -> !end.isEmpty())
                                .toList(),
                        split(cells.cell(row, ItemColumn.CHOICES)))
                .filter(labels -> !labels.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** By the first of these that the cell has: bars, line ends, semicolons, spaced slashes or dashes, or commas. */
    private static List<String> split(String cell) {
        return Stream.of("\\|", "\\R", ";", ",(?= *-?\\d+ *[=:])", " [/–-] ", ",", "/")
                .map(separator -> Stream.of(cell.split(separator, -1))
                        .map(TypedText::trim)
                        .toList())
                .filter(parts -> parts.size() > 1)
                .findFirst()
                .orElse(cell.isEmpty() ? List.of() : List.of(cell));
    }

    /** Empty if the table has no such column. A dash is "no" under "reversed", but "negative" under "keying". */
    private Optional<Boolean> reversed(Table.Row row) {
        ItemColumn column = cells.all(ItemColumn.SIGN).isEmpty() ? ItemColumn.REVERSED : ItemColumn.SIGN;
        return cells.all(column).isEmpty()
                ? Optional.empty()
                : Optional.of(flag(row, column).orElse(false));
    }

    private Optional<Boolean> flag(Table.Row row, ItemColumn column) {
        boolean sign = column == ItemColumn.SIGN;
        String yes = sign ? "[-−–]1?|neg.*|r|rev.*|inv.*" : "yes|y|true|1|x|ja|j|wahr|oui|s[ií]|✓|\\(?r\\)?|reversed?";
        String no = sign ? "\\+1?|1|pos.*|normal|forward|direct" : "no|n|false|0|nein|falsch|non|[-–]";
        String cell = cells.cell(row, column).toLowerCase(Locale.ROOT);
        if (!cell.isEmpty() && !cell.matches(yes) && !cell.matches(no)) {
            cells.reject(row, column, "must be " + (sign ? "+ or -" : "yes or no") + ", not " + Wording.quote(cell));
        }
        return cell.isEmpty() ? Optional.empty() : Optional.of(cell.matches(yes));
    }
}
