package org.stridelab.analysis.scoring;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Summary;
import org.stridelab.protocols.tables.Table;

/** Turns a table with a row for each item into one with a row for each form. */
record RowPerItem(Table table, int itemColumn, List<String> labels, List<Table.Row> rows) {
    private static final int MAX_ITEMS = 500;
    private static final Pattern OF_ITEMS = Pattern.compile("item|question|frage|variable|symptom");
    private static final Pattern OF_ANSWERS =
            Pattern.compile("(answer|response|antwort|value|wert|rating)(?!s?(id|time|type|option|zeit)).*|score");
    private static final Pattern OF_ENDS = Pattern.compile("min|max");
    private static final Pattern OF_OTHER = Pattern.compile("|n[or]|number|id|order|position|page|rt");

    /**
     * By the column that most surely lists the items, if one does.
     *
     * @param series finds the labels that belong to a series of ratings, which has no fixed length
     */
    static Optional<FormRows> turn(
            Table table, List<ItemBlocks> finders, Function<List<String>, List<Integer>> series) {
        record Listing(int column, int doubt, List<String> labels) {}
        List<Listing> listings = new ArrayList<>();
        for (int at = 0; at < table.headings().size(); at++) {
            int column = at;
            List<String> labels =
                    table.cells(column).distinct().limit(MAX_ITEMS).toList();
            boolean ofItems =
                    OF_ITEMS.matcher(Table.plainHeading(table.heading(column))).find();
            // Bare numbers can only be items where the heading says so.
            List<String> named = labels.stream()
                    .map(label -> ofItems && HeadingWords.isNumber(label) ? table.heading(column) + label : label)
                    .toList();
            Set<Integer> used = new TreeSet<>(series.apply(labels));
            int doubt = used.isEmpty() ? Integer.MAX_VALUE : 0;
            for (ItemBlocks finder : finders) {
                for (ItemBlocks.Block block : finder.among(named, unused -> "")) {
                    if (ofItems || block.by() != ItemBlocks.By.NUMBER) {
                        used.addAll(block.columns().values());
                        doubt = Math.min(
                                doubt,
                                switch (block.by()) {
                                    case QUESTION -> finder.isWhole(block) ? 0 : 2;
                                    case NAME -> finder.isWhole(block) ? 1 : 2;
                                    case NUMBER -> 3;
                                });
                    }
                }
            }
            if (!used.isEmpty()) {
                listings.add(new Listing(
                        column, doubt, used.stream().map(labels::get).toList()));
            }
        }
        return listings.stream().min(Comparator.comparing(Listing::doubt)).map(best -> {
            List<Table.Row> rows = table.rows().stream()
                    .filter(row -> best.labels().contains(row.cell(best.column())))
                    .toList();
            return new RowPerItem(table, best.column(), best.labels(), rows).forms();
        });
    }

    private FormRows forms() {
        List<Integer> answers = answerColumns();
        List<Integer> keys = keyColumns(answers);
        List<String> headings = new ArrayList<>(cells(table.header(), keys));
        boolean named = answers.size() > 1 || keys.isEmpty();
        if (named) {
            headings.add("form");
        }
        int first = headings.size();
        labels.forEach(label -> headings.add(HeadingWords.isNumber(label) ? table.heading(itemColumn) + label : label));
        List<FormRows.Form> forms = new ArrayList<>();
        groups(keys).forEach((key, group) -> {
            Map<String, Table.Row> byLabel = new HashMap<>();
            for (Table.Row row : group) {
                if (byLabel.putIfAbsent(row.cell(itemColumn), row) != null) {
                    table.reject(row, itemColumn, "this item stands twice; add a column that tells the forms apart");
                }
            }
            for (int answer : answers) {
                List<String> cells = new ArrayList<>(key);
                if (named) {
                    cells.add(table.heading(answer));
                }
                labels.forEach(label -> cells.add(
                        byLabel.containsKey(label) ? byLabel.get(label).cells().get(answer) : ""));
                forms.add(new FormRows.Form(
                        cells,
                        (column, message) -> table.reject(
                                Objects.requireNonNull(byLabel.get(labels.get(column - first))), answer, message)));
            }
        });
        table.note("Each row was read as one item, named in " + Wording.quote(table.heading(itemColumn))
                + ", with its answers in " + Wording.quoted(cells(table.header(), answers)) + "."
                + (rows.size() == table.rows().size()
                        ? ""
                        : " Rows of other items that were passed over: "
                                + (table.rows().size() - rows.size()) + "."));
        List<Integer> rest = others().filter(column -> !answers.contains(column) && !keys.contains(column))
                .toList();
        if (!rest.isEmpty()) {
            table.note("Columns that were passed over: " + Wording.quoted(cells(table.header(), rest)) + ".");
        }
        return new FormRows(table, headings, unused -> "", forms);
    }

    /** Those that are headed so; or else, as in a sheet with a column for each person, those that hold answers. */
    private List<Integer> answerColumns() {
        List<Integer> found =
                others().filter(column -> isHeaded(column, OF_ANSWERS)).toList();
        if (found.isEmpty()) {
            found = new ArrayList<>();
            for (int column : others().toList()) {
                if (!isHeaded(column, OF_OTHER) && holdsAnswers(column) && !isSummary(column, found)) {
                    found.add(column);
                }
            }
        }
        if (found.isEmpty()
                || (rows.size() > labels.size() && found.size() > 1 && !isHeaded(found.get(0), OF_ANSWERS))) {
            throw table.refusal("each row is one item; head the column of answers \"answer\"");
        }
        return found;
    }

    /** "Max" may be a person, unless the column has the scale's end beside a "Min", or sums up the people before it. */
    private boolean isSummary(int column, List<Integer> people) {
        List<String> cells = rows.stream().map(row -> row.cell(column)).toList();
        boolean labelled = Summary.abbreviatedAs(table.heading(column)).isPresent();
        return Summary.isLabel(table.heading(column))
                || (isHeaded(column, OF_ENDS)
                        && Set.copyOf(cells).size() == 1
                        && others().filter(other -> isHeaded(other, OF_ENDS)).count() > 1)
                || ((labelled || cells.stream().anyMatch(cell -> cell.matches("\\d+[.,]\\d+")))
                        && !Summary.giving(table.heading(column), cells, at -> cells(rows.get(at), people).stream())
                                .isEmpty());
    }

    private boolean holdsAnswers(int column) {
        List<String> cells = rows.stream().map(row -> row.cell(column)).toList();
        return cells.stream().filter(AnswerReader::looksLikeOne).count() * 2
                        > cells.stream().filter(cell -> !Table.isMissing(cell)).count()
                && !IntStream.range(0, cells.size())
                        .allMatch(at -> cells.get(at).equals(Integer.toString(at + 1)));
    }

    /** Those that stay the same through a form, such as the participant and the condition. */
    private List<Integer> keyColumns(List<Integer> answers) {
        List<Integer> keys = others().filter(column ->
                        !answers.contains(column) && groups(List.of(column)).size() * labels.size() < 1.5 * rows.size())
                .toList();
        for (int column : keys) {
            // A time that moves on in the middle of a form must not split it.
            List<Integer> fewer = keys.stream().filter(key -> key != column).toList();
            List<Integer> withItem =
                    Stream.concat(fewer.stream(), Stream.of(itemColumn)).toList();
            if (groups(fewer).size() < groups(keys).size() && groups(withItem).size() == rows.size()) {
                keys = fewer;
            }
        }
        return keys;
    }

    private Map<List<String>, List<Table.Row>> groups(List<Integer> keys) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> cells(row, keys), LinkedHashMap::new, Collectors.toList()));
    }

    private Stream<Integer> others() {
        return IntStream.range(0, table.headings().size())
                .filter(column -> column != itemColumn)
                .boxed();
    }

    private boolean isHeaded(int column, Pattern pattern) {
        return pattern.matcher(Table.plainHeading(table.heading(column))).matches();
    }

    private static List<String> cells(Table.Row row, List<Integer> columns) {
        return columns.stream().map(row::cell).toList();
    }
}
