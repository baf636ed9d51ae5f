package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.export.WideOccasions.WideOccasion;
import org.stridelab.analysis.statistics.MeanAngle;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Study;

/**
 * Spreads a long table into one row for each participant, as SPSS and JASP want repeated measures. Only counted rows
 * give values. Repeated laps are averaged; a repeated form is not, since it is asked at another moment.
 */
final class WideTable {
    /** What a column holds: one of the long table's measures, a score or an item. */
    private record Variable(String name, Column.Type type, String unit, String description) {
        static Variable number(String name, String description) {
            return new Variable(name, Column.Type.NUMBER, "", description);
        }
    }

    private record Key(Variable variable, WideOccasion occasion) {}

    private static final Set<String> OF_PARTICIPANT = Set.of("participant", "cohort", "status", "study", "order_row");

    private static final Variable LAPS = count("laps");
    private static final Variable TIMED_OUT = count("timed_out");
    private static final Variable STOPPED = count("stopped");
    private static final List<Variable> COUNTS = List.of(LAPS, TIMED_OUT, STOPPED);

    private final DataTable source;
    private final WideOccasions occasions;
    private final WideQuestions questions;
    /** By instrument and name, since a row would take long to describe its own. */
    private final Map<List<String>, Variable> scores = new HashMap<>();
    /** An item as each of its columns had it, since a reworded one has a column for each wording. */
    private final Map<Key, Item> items = new HashMap<>();

    /** Each participant's cells, by column. */
    private final Map<Key, Map<String, List<String>>> cells = new LinkedHashMap<>();

    /** The items that were answered in words. */
    private final Set<Variable> worded = new HashSet<>();

    /** What the long table says of each measure. */
    private final Map<Variable, Set<Column.Use>> uses = new HashMap<>();

    private final Map<String, Set<Integer>> versions = new HashMap<>();
    private final Map<String, Set<String>> inputSources = new HashMap<>();

    private WideTable(DataTable source, List<Study> protocols) {
        this.source = source;
        occasions = new WideOccasions(source, protocols);
        questions = new WideQuestions(protocols);
    }

    static DataTable of(ExportTable table, List<Study> protocols, Function<ExportTable, DataTable> longForm) {
        WideTable wide = new WideTable(longForm.apply(table), protocols);
        if (table.equals(ExportTable.RESPONSES)) {
            wide.source.rows().forEach(wide::readAnswer);
        } else if (table.equals(ExportTable.SCORES)) {
            wide.source.rows().forEach(wide::readScore);
        } else {
            wide.readLaps(table.equals(ExportTable.TRIALS));
        }
        return wide.sheet(longForm.apply(ExportTable.PARTICIPANTS));
    }

    private void readLaps(boolean whole) {
        List<Column> numbering = source.columns().stream()
                .filter(column -> column.uses().contains(Column.Use.NUMBERING))
                .toList();
        List<Column> spread = numbering.stream()
                .filter(column -> column.uses().contains(Column.Use.OCCASION))
                .toList();
        String over = " over the " + (spread.equals(numbering) ? "" : source.name() + " of the ") + "counted trials.";
        List<Column> splits = source.columns().stream()
                .filter(column -> whole && column.uses().contains(Column.Use.SPLITS))
                .toList();
        Map<Column, Variable> measures = new LinkedHashMap<>();
        source.columns().stream()
                .filter(column -> column.uses().contains(Column.Use.AVERAGED))
                .forEach(column -> measures.put(column, averaged(column, over)));
        // Some measures count in a trial that sickness stopped, and have a flag of their own.
        Map<Column, String> counts = new HashMap<>();
        for (Column measure : measures.keySet()) {
            source.columns().stream()
                    .filter(flag -> flag.key().equals(measure.key() + "_counted"))
                    .forEach(flag -> counts.put(measure, flag.key()));
        }
        if (whole
                && source.rows()
                        .allMatch(row -> SetUp.namePartsOf(row.own("part")).isEmpty())) {
            // A condition that nobody has run yet has its columns too, so that a saved analysis keeps working.
            Stream.concat(COUNTS.stream(), measures.values().stream())
                    .forEach(variable -> occasions.planned().forEach(occasion -> column(variable, occasion)));
        }
        source.rows().filter(row -> row.own("practice").equals("false")).forEach(row -> {
            WideOccasion occasion = occasions.ofLap(
                    row,
                    spread.stream()
                            .map(column -> column.key() + row.get(column))
                            .collect(Collectors.joining(" ")));
            if (whole) {
                tally(row, occasion, LAPS, isCounted(row));
                boolean believed = ReplayState.named(row.own("replay")).isBelieved();
                tally(row, occasion, TIMED_OUT, believed && row.own("status").equals(Outcome.TIMED_OUT.label()));
                tally(row, occasion, STOPPED, believed && row.own("status").equals(Outcome.STOPPED.label()));
            }
            Consumer<WideOccasion> addAll = where -> measures.forEach((column, variable) -> add(
                    row,
                    variable,
                    where,
                    row.get(column),
                    row.own(counts.getOrDefault(column, "counted")).equals("true")));
            addAll.accept(occasion);
            for (Column split : splits) {
                if (!row.get(split).isEmpty()) {
                    addAll.accept(occasion.where(split.name(), row.get(split)));
                }
            }
        });
    }

    private Variable averaged(Column column, String over) {
        String how = column.uses().contains(Column.Use.SUMMED)
                ? "sum"
                : column.uses().contains(Column.Use.ANGLE) ? "mean on the circle" : "mean";
        String meaning = column.description() + " This is the " + how + over;
        Variable variable = new Variable(column.key(), Column.Type.NUMBER, column.unit(), meaning);
        uses.put(variable, column.uses());
        return variable;
    }

    private void readAnswer(DataTable.Row row) {
        // The ratings in a trial are a series, whose mean and peak are scores.
        if (row.own("timing").equals(Timing.DURING.label())) {
            return;
        }
        String instrument = row.own("instrument");
        // A ranking's items are numbered by the participant's own order, and their rows have the condition.
        String item = instrument.equals(Instruments.RANKING) ? "rank" : row.own("item");
        Variable variable = Variable.number(qualified(instrument, item), questions.describeItem(instrument, item));
        if (!row.own("answer").equals(row.own("value"))) {
            worded.add(variable);
        }
        WideOccasion occasion = occasions.ofForm(row, List.of(instrument, item));
        questions
                .item(Integer.parseInt(row.own("protocol_version")), instrument, item)
                .ifPresent(asked -> items.merge(
                        new Key(variable, occasion), asked, (earlier, now) -> isCounted(row) ? now : earlier));
        add(row, variable, occasion, row.own("answer"));
    }

    private void readScore(DataTable.Row row) {
        String instrument = row.own("instrument");
        String score = row.own("score");
        Variable variable = scores.computeIfAbsent(
                List.of(instrument, score),
                unused -> Variable.number(qualified(instrument, score), questions.describeScore(instrument, score)));
        WideOccasion occasion = occasions.ofForm(row, List.of(instrument, score));
        add(row, variable, occasion, row.own("value"));
        if (!row.own("change").isEmpty()) {
            String meaning = variable.description() + " This is its change: the score less its baseline.";
            add(row, Variable.number(variable.name() + "_change", meaning), occasion, row.own("change"));
        }
    }

    private void tally(DataTable.Row row, WideOccasion occasion, Variable variable, boolean applies) {
        List<String> ones =
                column(variable, occasion).computeIfAbsent(row.own("participant"), key -> new ArrayList<>());
        if (applies) {
            ones.add("1");
        }
    }

    private void add(DataTable.Row row, Variable variable, WideOccasion occasion, String cell) {
        add(row, variable, occasion, cell, isCounted(row));
    }

    private void add(DataTable.Row row, Variable variable, WideOccasion occasion, String cell, boolean counts) {
        Map<String, List<String>> column = column(variable, occasion);
        if (counts && !cell.isEmpty()) {
            String participant = row.own("participant");
            column.computeIfAbsent(participant, key -> new ArrayList<>()).add(cell);
            versions.computeIfAbsent(participant, key -> new TreeSet<>())
                    .add(Integer.valueOf(row.own("protocol_version")));
            inputSources
                    .computeIfAbsent(participant, key -> new TreeSet<>())
                    .addAll(List.of(row.own("input_source").split("\\+", -1)));
        }
    }

    private Map<String, List<String>> column(Variable variable, WideOccasion occasion) {
        return cells.computeIfAbsent(new Key(variable, occasion), key -> new HashMap<>());
    }

    private DataTable sheet(DataTable participants) {
        List<Column> lead = participants.columns().stream()
                .filter(column -> column.kind() == Column.Kind.FACTOR || OF_PARTICIPANT.contains(column.key()))
                .toList();
        VariableNames names = new VariableNames();
        List<Column> columns = Stream.concat(
                        lead.stream(), Stream.of(joined("protocol_version"), joined("input_source")))
                .map(column -> column.named(names.next(column.name(), List.of())))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<Variable, Integer> ranks = new HashMap<>();
        cells.keySet().forEach(key -> ranks.putIfAbsent(key.variable(), ranks.size()));
        List<Key> keys = cells.keySet().stream()
                .sorted(Comparator.comparing((Key key) -> ranks.getOrDefault(key.variable(), 0))
                        .thenComparing(Key::occasion, occasions.order()))
                .toList();

        for (Key key : keys) {
            Variable variable = key.variable();
            Item item = items.get(key);
            columns.add(new Column(
                    names.next(variable.name(), key.occasion().nameParts()),
                    Column.Kind.SPREAD,
                    "",
                    worded.contains(variable) ? Column.Type.TEXT : variable.type(),
                    variable.unit(),
                    variable.description()
                            + occasions.inWords(key.occasion())
                            + (item == null ? "" : " It reads: " + item.text()),
                    item == null ? "" : QuestionCodes.valuesOf(item),
                    Set.of()));
        }
        return new DataTable(
                source.name() + "_wide",
                columns,
                out -> participants.rows().forEach(row -> {
                    String code = row.own("participant");
                    lead.forEach(column -> out.text(row.get(column)));
                    out.text(join(versions.getOrDefault(code, Set.of())));
                    out.text(join(inputSources.getOrDefault(code, Set.of())));
                    keys.forEach(key -> write(key, code, out));
                    out.endRow();
                }));
    }

    private void write(Key key, String participant, RowWriter out) {
        List<String> values = column(key.variable(), key.occasion()).get(participant);
        Set<Column.Use> how = uses.getOrDefault(key.variable(), Set.of());
        if (values == null) {
            out.missing();
        } else if (key.variable().type() == Column.Type.INTEGER) {
            out.integer(values.size());
        } else if (values.size() == 1) {
            out.text(values.get(0));
        } else if (how.contains(Column.Use.SUMMED)) {
            out.number(values.stream().mapToDouble(Double::parseDouble).sum());
        } else if (how.contains(Column.Use.ANGLE)) {
            out.number(MeanAngle.of(values.stream().mapToDouble(Double::parseDouble))
                    .degrees());
        } else {
            out.fraction(values.stream().mapToDouble(Double::parseDouble).average());
        }
    }

    private static Variable count(String name) {
        return new Variable(
                name, Column.Type.INTEGER, "", Glossary.meaning("wide", name).orElseThrow());
    }

    private static Column joined(String name) {
        return Column.text(Column.Kind.OWN, name, Glossary.meaning("wide", name).orElseThrow());
    }

    private static String join(Set<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining("+"));
    }

    private static String qualified(String instrument, String name) {
        return name.startsWith(instrument) || instrument.equals(Instruments.RANKING) ? name : instrument + "_" + name;
    }

    private static boolean isCounted(DataTable.Row row) {
        return row.own("counted").equals("true");
    }
}
