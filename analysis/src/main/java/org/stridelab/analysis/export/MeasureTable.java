package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.measures.TrialMeasure;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Measure;
import org.stridelab.protocols.settings.Measurements;

/** The table of trials, that of phases, or one that a task declares. Each column is declared with its cell. */
final class MeasureTable {
    /** {@code index} is the row's place in the summary; a trial's own line has none. */
    private record Line(CohortData.Attempt attempt, TrialSummary summary, int index, int repetition) {
        TrialOpening opening() {
            return attempt.opening();
        }

        TrialSummary.Row row() {
            return summary.rows().get(index);
        }

        TrialSummary.Position position() {
            return row().position();
        }

        /** Until the next of its kind, or the next phase. */
        int frames() {
            return summary.rows().stream()
                            .skip(index + 1L)
                            .filter(next -> next.table().equals(row().table()) || next.table().equals(TrialSummary.PHASES))
                            .mapToInt(next -> next.position().tick())
                            .findFirst()
                            .orElse(attempt.frames())
                    - position().tick();
        }
    }

    private final String name;
    private final CohortData data;
    private final List<Column> columns;
    private final List<BiConsumer<Line, CsvRows>> cells = new ArrayList<>();

    private MeasureTable(String name, CohortData data) {
        this.name = name;
        this.data = data;
        columns = new ArrayList<>(Columns.of(name, data, AttemptColumns.before(data, List.of())));
    }

    static Sheet trials(CohortData data) {
        MeasureTable table = new MeasureTable("trials", data);
        table.own("started_at", (line, csv) -> csv.time(line.opening().startByServersClock()));
        table.measures(new StudyMeasures(data.protocols()).ofTrials(), (line, column) -> line.summary().get(column));
        table.published("frames", (line, csv) -> csv.integer(line.attempt().frames()));
        table.published("repetition", (line, csv) -> csv.integer(line.repetition()));
        table.published("course", (line, csv) -> csv.text(line.attempt().trial().course()));
        table.own("attempt_id", (line, csv) -> csv.text(line.opening().attempt().toString()));
        table.own("station", (line, csv) -> csv.text(line.opening().station().toString()));
        table.own("clock_offset_s", (line, csv) -> csv.number(Objects.requireNonNullElse(line.opening().clockOffsetS(), Double.NaN)));
        table.published("simulation_version", (line, csv) -> csv.integer(line.opening().simulationVersion()));
        for (String fact : List.of(Facts.RUNTIME, Facts.HEADSET, Facts.REFRESH_RATE_HZ)) {
            table.add("equipment_", Column.own("trials", fact), (line, csv) -> csv.text(line.opening().equipment().getOrDefault(fact, "")));
        }
        table.add("equipment_", Column.own("trials", "equipment"), (line, csv) -> csv.text(Messages.toText(line.opening().equipment())));
        return table.sheet(true);
    }

    static Sheet rows(StudyMeasures.Table declared, boolean hasPhases, CohortData data) {
        Measurements.Rows rows = declared.rows();
        MeasureTable table = new MeasureTable(rows.name(), data);
        if (hasPhases) {
            table.number("phase", "The phase's place in its trial", true, line -> line.position().phase());
            table.published("task", (line, csv) -> csv.text(line.summary().phaseOf(line.row()).task()));
        }
        if (!declared.within().isEmpty()) {
            table.number(declared.within(), "The " + declared.within() + " in which it was", true, line -> line.position().within());
        }
        if (!rows.name().equals(TrialSummary.PHASES)) {
            table.number(rows.entry(), "The " + rows.entry() + "'s number", rows.divides(), line -> line.position().number());
        }
        if (rows.named()) {
            table.add("measure_", column(rows.entry() + "_name", Column.Type.TEXT, "", "The " + rows.entry() + "'s name.", Set.of()),
                    (line, csv) -> csv.text(line.position().name()));
        }
        if (rows.divides()) {
            table.published("finished", (line, csv) -> csv.flag(line.row().finished()));
            table.own("started_at", (line, csv) -> csv.time(
                    new TrialClock(line.opening()).utcMillis(TrialClock.micros(line.position().withPausesS()))));
        }
        table.measures(declared.measures(), (line, column) -> line.row().measures().get(column.measure().name()));
        if (rows.divides()) {
            table.published("frames", (line, csv) -> csv.integer(line.frames()));
        }
        return table.sheet(false);
    }

    private void measures(List<StudyMeasures.Described> all, BiFunction<Line, TrialMeasure, OptionalDouble> value) {
        for (StudyMeasures.Described described : all) {
            TrialMeasure column = described.column();
            Measure measure = column.measure();
            Set<Column.Use> published = measure.published() ? Set.of(Column.Use.PUBLISHED) : Set.of();
            Column.Type type = measure.reduction().reducer() == Measure.Reducer.FINISHED ? Column.Type.INTEGER : Column.Type.NUMBER;
            Column own = column(column.column(), type, measure.unit(), described.description(), published);
            add("measure_", measure.inWideTables() ? own.also(Column.Use.AVERAGED) : own,
                    (line, csv) -> csv.number(value.apply(line, column).orElse(Double.NaN)));
            column.comparableColumn().ifPresent(flag -> add(
                    "measure_",
                    column(flag, Column.Type.BOOLEAN, "",
                            "False where " + column.column() + " cannot be compared with another technique's, since "
                                    + String.join(", or ", measure.incomparable().values()) + ".",
                            published),
                    (line, csv) -> csv.flag(measure.isComparable(line.attempt().trial().setup().settings()))));
        }
    }

    private void number(String key, String meaning, boolean spreads, ToIntFunction<Line> number) {
        Column column = column(key, Column.Type.INTEGER, "", meaning + ", from 1.", Set.of(Column.Use.PUBLISHED, Column.Use.NUMBERING));
        add("measure_", spreads ? column.also(Column.Use.OCCASION) : column, (line, csv) -> csv.integer(number.applyAsInt(line)));
    }

    private void own(String key, BiConsumer<Line, CsvRows> cell) {
        add("measure_", Column.own(name, key), cell);
    }

    private void published(String key, BiConsumer<Line, CsvRows> cell) {
        add("measure_", Column.own(name, key).also(Column.Use.PUBLISHED), cell);
    }

    private void add(String prefix, Column column, BiConsumer<Line, CsvRows> cell) {
        columns.add(withFreeName(prefix, column));
        cells.add(cell);
    }

    private Column withFreeName(String prefix, Column column) {
        return column.named(AttemptColumns.freeName(
                column.name(), prefix, wanted -> columns.stream().anyMatch(other -> other.name().equals(wanted))));
    }

    private static Column column(String key, Column.Type type, String unit, String description, Set<Column.Use> uses) {
        return new Column(key, Column.Kind.OWN, key, type, unit, description, "", uses);
    }

    private Sheet sheet(boolean ofTrials) {
        columns.add(withFreeName("measure_", Column.own(name, "part")));
        return new Sheet(name, columns, csv -> {
            AttemptColumns prefix = new AttemptColumns(data, csv);
            LapSetUps setUps = new LapSetUps(data);
            Repetitions repetitions = new Repetitions();
            for (CohortData.Attempt attempt : data.attempts()) {
                TrialSummary summary = attempt.measurable() ? data.summary(attempt) : TrialSummary.unmeasured(data.layout(attempt));
                int repetition = repetitions.of(attempt);
                IntStream indexes = ofTrials
                        ? IntStream.of(-1)
                        : IntStream.range(0, summary.rows().size()).filter(index -> summary.rows().get(index).table().equals(name));
                indexes.forEach(index -> {
                    Line line = new Line(attempt, summary, index, repetition);
                    prefix.beginRow(attempt);
                    cells.forEach(cell -> cell.accept(line, csv));
                    csv.text(setUps.partOf(attempt).label()).endRow();
                });
            }
        });
    }
}
