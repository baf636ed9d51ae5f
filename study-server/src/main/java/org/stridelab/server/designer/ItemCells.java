package org.stridelab.server.designer;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MAX;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MIN;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTION;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TEXT;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;
import org.stridelab.protocols.tables.UserText;

/** A table of items, with what each of its columns says. It remembers which of them were read. */
final class ItemCells {
    private static final String SOURCE = "The table";
    private static final Table.Limits LIMITS = new Table.Limits(1 << 20, 100, 5000);
    static final Pattern POINTS = Pattern.compile(
            "(?i)(?:(-?\\d{1,3}) *(?:-|–|\\.\\.+|to|bis) *)?\\+?(\\d{1,3})(?:[ -]*(?:point|punkt|stuf).*)?");

    private final Table table;
    private final Map<ItemColumn, List<Integer>> columns = new EnumMap<>(ItemColumn.class);
    private final Set<Integer> used = new HashSet<>();

    ItemCells(byte[] bytes) {
        table = Table.find(SOURCE, bytes, LIMITS, ItemCells::isHeader).orElseGet(() -> bareQuestions(bytes));
        if (table.rows().isEmpty()) {
            throw refusal("there are no items below the header");
        }
        List<Integer> unknown = new ArrayList<>();
        for (int column = 0; column < table.headings().size(); column++) {
            meaningOf(column)
                    .map(meaning -> columns.computeIfAbsent(meaning, unused -> new ArrayList<>()))
                    .orElse(unknown)
                    .add(column);
        }
        List<Integer> texts = columns.computeIfAbsent(
                ItemColumn.TEXT,
                unused -> unknown.stream().filter(this::holdsSentences).toList());
        List<Integer> headedText = texts.stream()
                .filter(column -> table.heading(column).equalsIgnoreCase(QUESTION.key()))
                .toList();
        choose(ItemColumn.TEXT, headedText.isEmpty() ? texts : headedText);
        if (all(ItemColumn.TEXT).isEmpty()) {
            throw refusal("there is no column \"text\" with the questions");
        }
        columns.forEach((meaning, found) -> {
            if (found.size() > 1 && meaning != ItemColumn.ID && meaning != ItemColumn.POINT_LABEL) {
                throw refusal(Wording.quoted(found.stream().map(table::heading).toList()) + " could each be "
                        + meaning.meaning()
                        + (meaning == ItemColumn.TEXT
                                ? "; head the one that is meant \"text\""
                                : "; keep one of them"));
            }
        });
    }

    /** An item's number or its points are no heading. */
    private static boolean isHeader(Table.Row row) {
        List<ItemColumn> known = row.cells().stream()
                .flatMap(cell -> ItemColumn.headed(cell).stream())
                .toList();
        return known.contains(ItemColumn.TEXT) || known.contains(ItemColumn.ID);
    }

    /** A list with a question on each line needs no heading. Lines that all have one separator are a table. */
    private static Table bareQuestions(byte[] bytes) {
        List<String> lines = UserText.of(SOURCE, bytes, LIMITS.bytes())
                .lines()
                .map(TypedText::trim)
                .filter(line -> !line.isEmpty())
                .toList();
        boolean bare = lines.stream().allMatch(line -> line.contains(" ") && !line.matches("(?s).*\\p{Cntrl}.*"))
                && Stream.of(".*,\\S.*", ".*;.*", ".*\\|.*")
                        .noneMatch(separated -> lines.stream().allMatch(line -> line.matches(separated)));
        String quoted = lines.stream()
                .map(line -> '"' + line.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("\n", QUESTION.key() + "\n", ""));
        Table table = Table.read(
                SOURCE, bare ? quoted.getBytes(StandardCharsets.UTF_8) : bytes, LIMITS, List.of(QUESTION.key()));
        table.note("There is no heading, so each line is a question.");
        return table;
    }

    /** Some headings mean two things, which their cells tell apart. */
    Optional<ItemColumn> meaningOf(int column) {
        return ItemColumn.headed(table.heading(column)).map(meaning -> switch (meaning) {
            case ID -> holdsSentences(column) ? ItemColumn.TEXT : meaning;
            case TEXT -> holds(column, cell -> cell.matches("\\p{L}{0,4}_?\\d+\\.?")) ? ItemColumn.ID : meaning;
            case POINTS ->
                holds(column, POINTS.asMatchPredicate())
                                || !table.heading(column).matches("(?i).*s[ck]al[ea]")
                        ? meaning
                        : holds(column, cell -> cell.matches(".*[|;=].*")) ? ItemColumn.LABELS : ItemColumn.SUBSCALE;
            case MIN -> holds(column, cell -> cell.matches("\\D+")) ? ItemColumn.LOW : meaning;
            case MAX -> holds(column, cell -> cell.matches("\\D+")) ? ItemColumn.HIGH : meaning;
            default -> meaning;
        });
    }

    boolean holds(int column, Predicate<String> test) {
        List<String> filled = table.cells(column)
                .map(ItemCells::asTyped)
                .filter(cell -> !cell.isEmpty())
                .toList();
        return !filled.isEmpty() && filled.stream().allMatch(test);
    }

    private boolean holdsSentences(int column) {
        long sentences = table.cells(column)
                .filter(cell -> cell.matches("(?s)\\D.* \\D.*|.*[?。]"))
                .distinct()
                .count();
        return 2 * sentences > table.rows().size();
    }

    String cell(Table.Row row, ItemColumn column) {
        use(column);
        String cell = all(column).isEmpty() ? "" : row.cell(all(column).get(0));
        return column == ItemColumn.TEXT ? cell : asTyped(cell);
    }

    /** Programs write a typed 5 as 5.0 or 5E+00, and an empty cell as NA. */
    static String asTyped(String cell) {
        String digits = Normalizer.normalize(cell, Normalizer.Form.NFKC).replace(',', '.');
        return digits.matches("-?\\d{1,9}(\\.0{1,2}|(\\.\\d{1,20})?[eE][+-]?\\d{1,2})?")
                ? Decimals.format(Double.parseDouble(digits))
                : Table.isMissing(cell) ? "" : cell;
    }

    List<Integer> all(ItemColumn column) {
        return columns.getOrDefault(column, List.of());
    }

    void reject(Table.Row row, ItemColumn column, String message) {
        all(column).stream().findFirst().ifPresent(at -> table.reject(row, at, message));
    }

    void reject(Table.Row row, String message) {
        table.problems().add(row.line(), "", message);
    }

    BadInputException refusal(String message) {
        reject(table.header(), message);
        return table.problems().toException();
    }

    Table table() {
        return table;
    }

    /** Settles which columns say this. */
    void choose(ItemColumn meaning, List<Integer> chosen) {
        columns.put(meaning, chosen);
    }

    void use(ItemColumn column) {
        used.addAll(all(column));
    }

    /** Says what became of each column. */
    void noteColumns() {
        List<String> became = new ArrayList<>();
        columns.forEach((meaning, found) -> found.stream()
                .filter(used::contains)
                .forEach(column -> became.add("“" + table.heading(column) + "” gave " + meaning.meaning())));
        IntStream.range(0, table.headings().size())
                .filter(column -> !used.contains(column))
                .forEach(column -> became.add("“" + table.heading(column) + "” was passed over"));
        table.note("Items read: " + table.rows().size() + ". " + String.join(", ", became) + ".");
    }
}
