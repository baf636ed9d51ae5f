package org.stridelab.analysis.longtable;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Layout;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.analysis.statistics.OrderEffects;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** Reads a table with a row for each measured value, and analyses it. */
public final class LongTable {
    public static final int MAX_BYTES = 32 << 20;
    static final int MAX_LEVELS = 64;
    private static final Table.Limits LIMITS = new Table.Limits(MAX_BYTES, 200_000, 5_000_000);

    private final Table table;
    private final Request request;
    private final ChosenColumns columns;
    private final List<String> notes = new ArrayList<>();
    private final Optional<OwnExport> export;

    private LongTable(Table table, Request request) {
        this.table = table;
        this.request = request;
        columns = ChosenColumns.of(table, request);
        export = OwnExport.of(columns, notes);
    }

    /** Refuses, with every problem's place, a file that cannot be read for certain. */
    public static TableAnalysis analyse(String source, byte[] bytes, Request request) {
        List<String> keys = Stream.concat(Stream.of(request.participant(), request.value()), request.levels().stream())
                .filter(key -> !key.equals(Request.NO_PARTICIPANT))
                .toList();
        Table table = WideLayout.lengthened(composed(Table.readForPreview(source, bytes, LIMITS, keys, "")), request);
        return new LongTable(table, request).analyse(source);
    }

    /** An é is the same letter whether it was saved as one character or, as macOS may, as two. */
    private static Table composed(Table table) {
        Stream<String> cells = table.rows().stream().flatMap(row -> row.cells().stream());
        if (cells.allMatch(cell -> Normalizer.isNormalized(cell, Normalizer.Form.NFC))) {
            return table;
        }
        return table.rearranged(table.headings(), table.rows().stream().map(LongTable::composed));
    }

    private static Table.Row composed(Table.Row row) {
        return new Table.Row(
                row.line(), row.cells().stream().map(LongTable::composed).toList());
    }

    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private TableAnalysis analyse(String source) {
        if (!table.notes().isEmpty()) {
            notes.add(String.join(" ", table.notes()));
        }
        List<Table.Row> selected = selected();
        List<Table.Row> counted = export.map(own -> own.counted(selected)).orElse(selected);
        NumberColumn numbers = new NumberColumn(table, columns.value(), request.decimalMark());
        List<Table.Row> rows = export.isPresent() ? ofLevelsWithValues(labelled(counted)) : labelled(counted);
        List<Observation> observations = rows.stream()
                .map(row -> new Observation(participant(row), levels(row), numbers.read(row)))
                .toList();
        Layout layout = Layout.of(request.between(), request.within(), observations);
        check(rows, layout);
        noteValues(observations);
        Analysis analysis = withEverybody(Analysis.of(layout, observations), selected, counted);
        return new TableAnalysis(
                source,
                columns.heading(columns.value()),
                export.filter(own -> own.isSimulated(selected)).isPresent(),
                analysis,
                orderEffects(rows, observations, analysis),
                Optional.empty(),
                notes);
    }

    private List<Table.Row> selected() {
        List<Table.Row> rows = table.rows();
        if (rows.isEmpty()) {
            throw table.refusal("there are no rows below the header");
        }
        for (Map.Entry<Integer, List<String>> condition : columns.where().entrySet()) {
            int column = condition.getKey();
            Set<String> present =
                    rows.stream().map(row -> row.cell(column)).collect(Collectors.toCollection(LinkedHashSet::new));
            Set<String> wanted = new HashSet<>();
            for (String value : condition.getValue()) {
                List<String> meant = present.contains(value)
                        ? List.of(value)
                        : present.stream()
                                .filter(composed(value)::equalsIgnoreCase)
                                .toList();
                if (meant.isEmpty()) {
                    table.reject(
                            "column " + columns.heading(column),
                            "no " + (rows.size() < table.rows().size() ? "remaining " : "") + "row has "
                                    + Wording.quote(value) + ", as --where asks; there are "
                                    + ChosenColumns.list(present));
                    throw table.problems().toException();
                }
                wanted.addAll(meant);
            }
            rows = rows.stream()
                    .filter(row -> wanted.contains(row.cell(column)))
                    .toList();
            notes.add("Only rows with " + columns.heading(column) + " = " + String.join(" or ", condition.getValue())
                    + " are used: " + rows.size() + " of " + table.rows().size() + ".");
        }
        return rows;
    }

    /** The rows that have a participant and a level of every factor. */
    private List<Table.Row> labelled(List<Table.Row> rows) {
        List<Integer> labels = Stream.concat(Stream.of(columns.participant()), columns.factors().values().stream())
                .toList();
        List<Table.Row> labelled = new ArrayList<>();
        List<Integer> others = new ArrayList<>();
        for (Table.Row row : rows) {
            List<Integer> lacking =
                    labels.stream().filter(column -> lacks(row.cell(column))).toList();
            if (lacking.isEmpty()) {
                labelled.add(row);
                continue;
            }
            others.add(row.line());
            // Such a gap is often a merged cell or a row of totals. In an export it is a row outside the conditions.
            if (export.isEmpty() && !Table.isMissing(row.cell(columns.value()))) {
                String why = "is empty, though the row has a value; fill it in on every row, and remove rows of totals";
                lacking.stream()
                        .filter(column -> row.cell(column).isEmpty())
                        .forEach(column -> table.reject(row, column, why));
            }
        }
        if (!others.isEmpty()) {
            notes.add("Rows without a participant or a factor's level are left out: " + others.size()
                    + ", the first on line " + others.get(0) + ".");
        }
        return labelled;
    }

    /** As in the results: a level that has no such measure would leave everybody out. */
    private List<Table.Row> ofLevelsWithValues(List<Table.Row> rows) {
        List<Table.Row> given = rows.stream()
                .filter(row -> !Table.isMissing(row.cell(columns.value())))
                .toList();
        if (given.isEmpty()) {
            return rows;
        }
        List<Table.Row> kept = new ArrayList<>(rows);
        columns.factors().forEach((factor, column) -> {
            Set<String> absent =
                    rows.stream().map(row -> row.cell(column)).collect(Collectors.toCollection(LinkedHashSet::new));
            given.forEach(row -> absent.remove(row.cell(column)));
            if (!absent.isEmpty()) {
                kept.removeIf(row -> absent.contains(row.cell(column)));
                notes.add("No row has a value where " + factor + " is " + ChosenColumns.list(absent)
                        + ", so the comparison is made without that.");
            }
        });
        return kept;
    }

    /** Only R's and a spreadsheet's own words count here, as "none" or "null" may well be a level. A study may call one NA too. */
    private boolean lacks(String label) {
        return label.isEmpty() || (export.isEmpty() && (label.equals("NA") || label.equals("#N/A")));
    }

    private void check(List<Table.Row> rows, Layout layout) {
        DesignChecks.size(table, layout);
        if (export.isEmpty()) {
            DesignChecks.spelling(table, rows, columns.participant());
            columns.factors().values().forEach(column -> DesignChecks.spelling(table, rows, column));
        }
        table.problems().throwIfAny();
        export.ifPresent(own -> own.checkAlike(rows));
        columns.factors().forEach((factor, column) -> {
            if (layout.between().contains(factor)) {
                DesignChecks.between(table, rows, columns.participant(), column);
            } else {
                DesignChecks.within(table, rows, columns.participant(), column);
            }
        });
        table.problems().throwIfAny();
    }

    private void noteValues(List<Observation> observations) {
        List<Observation> given =
                observations.stream().filter(row -> !Double.isNaN(row.value())).toList();
        if (given.size() < observations.size()) {
            notes.add("The value is missing in " + Prose.count(observations.size() - given.size(), "row") + ".");
        }
        NumberColumn.noteOnCodes(given).ifPresent(notes::add);
        long most = given.stream()
                .collect(Collectors.groupingBy(row -> List.of(row.participant(), row.levels()), Collectors.counting()))
                .values()
                .stream()
                .reduce(0L, Math::max);
        if (most > 1) {
            notes.add("A participant's rows in the same condition, up to " + most + ", are averaged.");
        }
    }

    /** Accounts also for the rows and the people that never reached the analysis. */
    private Analysis withEverybody(Analysis analysis, List<Table.Row> selected, List<Table.Row> counted) {
        Set<String> known = Stream.concat(
                        analysis.values().stream().map(Observation::participant),
                        analysis.dropped().stream().map(Analysis.Dropped::participant))
                .collect(Collectors.toCollection(HashSet::new));
        List<Analysis.Dropped> dropped = new ArrayList<>(analysis.dropped());
        // A remark below the table is a row with nothing but its first cell, and is nobody.
        Predicate<Table.Row> somebodyNew =
                row -> !lacks(participant(row)) && !row.cell(columns.value()).isEmpty() && known.add(participant(row));
        counted.stream()
                .filter(somebodyNew)
                .forEach(row ->
                        dropped.add(new Analysis.Dropped(participant(row), "no row that names every factor's level")));
        if (export.isPresent()) {
            selected.stream()
                    .map(this::participant)
                    .filter(known::add)
                    .forEach(code -> dropped.add(new Analysis.Dropped(code, "no counted value")));
        }
        return new Analysis(
                analysis.layout(),
                selected.size(),
                analysis.participants(),
                dropped,
                analysis.values(),
                analysis.cells(),
                analysis.anova(),
                analysis.factors(),
                analysis.normalScores(),
                analysis.notesByTopic());
    }

    private Optional<OrderEffects> orderEffects(
            List<Table.Row> rows, List<Observation> observations, Analysis analysis) {
        OptionalInt column = IntStream.range(0, table.headings().size())
                .filter(each -> Table.plainHeading(columns.heading(each)).equals("position") && !columns.hasRole(each))
                .findFirst();
        if (column.isEmpty() || request.within().isEmpty()) {
            return Optional.empty();
        }
        Set<String> analysed =
                analysis.values().stream().map(Observation::participant).collect(Collectors.toSet());
        List<Observation> placed = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Table.Row row = rows.get(i);
            Observation observation = observations.get(i);
            String position = row.cell(column.getAsInt());
            if (position.matches("\\d{1,6}([.,]0+)?")) {
                Map<String, String> condition = export.map(own -> Map.of("condition", own.condition(row)))
                        .orElse(observation.levels());
                int place = Integer.parseInt(position.replaceFirst("[.,].*", ""));
                placed.add(new Observation(observation.participant(), condition, place, observation.value()));
            } else if (!Table.isMissing(position)) {
                notes.add("Order effects are not checked, because the position " + Wording.quote(position) + " on line "
                        + row.line() + " is not a whole number.");
                return Optional.empty();
            }
        }
        placed.removeIf(row -> !analysed.contains(row.participant()));
        return Optional.of(OrderEffects.of(placed));
    }

    private String participant(Table.Row row) {
        return row.cell(columns.participant());
    }

    private Map<String, String> levels(Table.Row row) {
        Map<String, String> levels = new LinkedHashMap<>();
        columns.factors().forEach((factor, column) -> levels.put(factor, row.cell(column)));
        return levels;
    }
}
