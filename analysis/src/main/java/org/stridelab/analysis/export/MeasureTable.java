package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.measures.TrialMeasure;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.Step;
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
                            .filter(next -> next.table().equals(row().table())
                                    || next.table().equals(TrialSummary.PHASES))
                            .mapToInt(next -> next.position().tick())
                            .findFirst()
                            .orElse(attempt.frames())
                    - position().tick();
        }
    }

    private final String name;
    private final CohortData data;
    private final TableColumns columns;
    private final ListColumns lists;
    private final List<BiConsumer<Line, RowWriter>> cells = new ArrayList<>();

    private MeasureTable(String name, CohortData data) {
        this.name = name;
        this.data = data;
        columns = TableColumns.ofAttempts(name, data);
        lists = new ListColumns(data.protocols(), name.equals(ExportTable.TRIALS.label()), columns);
    }

    static DataTable trials(CohortData data) {
        MeasureTable table = new MeasureTable("trials", data);
        table.own("started_at", (line, out) -> out.time(line.opening().startByServersClock()));
        table.measures(
                new StudyMeasures(data.protocols()).ofTrials(),
                (line, column) -> line.summary().get(column));
        table.published("frames", (line, out) -> out.integer(line.attempt().frames()));
        table.published("repetition", (line, out) -> out.integer(line.repetition()));
        table.published("course", (line, out) -> out.text(line.attempt().trial().course()));
        table.own("attempt_id", (line, out) -> out.text(line.opening().attempt().toString()));
        table.own("station", (line, out) -> out.text(line.opening().station().toString()));
        table.own(
                "clock_offset_s",
                (line, out) ->
                        out.number(Objects.requireNonNullElse(line.opening().clockOffsetS(), Double.NaN)));
        table.published(
                "simulation_version", (line, out) -> out.integer(line.opening().simulationVersion()));
        table.published(
                "replay", (line, out) -> out.text(line.attempt().replay().label()));
        for (String fact : List.of(Facts.RUNTIME, Facts.HEADSET, Facts.REFRESH_RATE_HZ)) {
            table.equipment(fact, all -> all.getOrDefault(fact, ""));
        }
        table.equipment("equipment", Messages::toText);
        return table.sheet(true);
    }

    static DataTable rows(StudyMeasures.Table declared, boolean hasPhases, CohortData data) {
        Measurements.Rows rows = declared.rows();
        MeasureTable table = new MeasureTable(rows.name(), data);
        if (hasPhases) {
            table.number(
                    "phase",
                    "The phase's place in its trial",
                    true,
                    line -> line.position().phase());
            table.published(
                    "task",
                    (line, out) -> out.text(line.summary().phaseOf(line.row()).task()));
        }
        if (!declared.within().isEmpty()) {
            table.number(
                    declared.within(),
                    "The " + declared.within() + " in which it was",
                    true,
                    line -> line.position().within());
        }
        if (!rows.name().equals(TrialSummary.PHASES)) {
            table.number(
                    rows.entry(),
                    "The " + rows.entry() + "'s number",
                    rows.divides(),
                    line -> line.position().number());
        }
        if (rows.named()) {
            table.add(
                    column(rows.entry() + "_name", Column.Type.TEXT, "", "The " + rows.entry() + "'s name.", Set.of()),
                    (line, out) -> out.text(line.position().name()));
        }
        if (rows.divides()) {
            table.published("finished", (line, out) -> out.flag(line.row().finished()));
            table.own(
                    "started_at",
                    (line, out) -> out.time(new TrialClock(line.opening())
                            .utcMillis(TrialClock.micros(line.position().withPausesS()))));
        }
        table.measures(
                declared.measures(),
                (line, column) -> line.row().measures().get(column.measure().name()));
        if (rows.divides()) {
            table.published("frames", (line, out) -> out.integer(line.frames()));
        }
        return table.sheet(false);
    }

    private void measures(List<StudyMeasures.Described> all, BiFunction<Line, TrialMeasure, OptionalDouble> value) {
        for (StudyMeasures.Described described : all) {
            TrialMeasure column = described.column();
            Measure measure = column.measure();
            Set<Column.Use> published = measure.published() ? Set.of(Column.Use.PUBLISHED) : Set.of();
            Column.Type type = measure.reduction().reducer() == Measure.Reducer.FINISHED
                    ? Column.Type.INTEGER
                    : Column.Type.NUMBER;
            Column own = column(column.column(), type, measure.unit(), described.description(), published);
            own = measure.isAngle() ? own.also(Column.Use.ANGLE) : own;
            own = measure.summed() ? own.also(Column.Use.SUMMED) : own;
            add(
                    measure.inWideTables() ? own.also(Column.Use.AVERAGED) : own,
                    (line, out) -> out.number(value.apply(line, column).orElse(Double.NaN)));
            column.countedColumn().ifPresent(flag -> {
                String meaning = "True where analyses use " + column.column()
                        + ": in the trials that count, and also in measured trials that a sickness rating stopped.";
                Set<String> departed = data.departed();
                add(
                        column(flag, Column.Type.BOOLEAN, "", meaning, published),
                        (line, out) -> out.flag(line.attempt().countsAfterStop(line.summary())
                                && !departed.contains(line.attempt().participant())));
            });
            column.comparableColumn().ifPresent(flag -> {
                String meaning =
                        "False where " + column.column() + " cannot be compared with another technique's, since "
                                + String.join(", or ", measure.incomparable().values()) + ".";
                add(
                        column(flag, Column.Type.BOOLEAN, "", meaning, published),
                        (line, out) -> out.flag(measure.isComparable(
                                line.attempt().trial().setup().settings())));
            });
        }
    }

    private void number(String key, String meaning, boolean spreads, ToIntFunction<Line> number) {
        Set<Column.Use> uses = Set.of(Column.Use.PUBLISHED, Column.Use.NUMBERING);
        Column column = column(key, Column.Type.INTEGER, "", meaning + ", from 1.", uses);
        add(spreads ? column.also(Column.Use.OCCASION) : column, (line, out) -> out.integer(number.applyAsInt(line)));
    }

    private void own(String key, BiConsumer<Line, RowWriter> cell) {
        add(Column.own(name, key), cell);
    }

    private void published(String key, BiConsumer<Line, RowWriter> cell) {
        add(Column.own(name, key).also(Column.Use.PUBLISHED), cell);
    }

    private void add(Column column, BiConsumer<Line, RowWriter> cell) {
        columns.add("measure", column);
        cells.add(cell);
    }

    private void equipment(String key, Function<Map<String, String>, String> cell) {
        columns.own("equipment", key);
        cells.add((line, out) -> out.text(cell.apply(line.opening().equipment())));
    }

    private static Column column(String key, Column.Type type, String unit, String description, Set<Column.Use> uses) {
        return new Column(key, Column.Kind.OWN, key, type, unit, description, "", uses);
    }

    private DataTable sheet(boolean ofTrials) {
        return columns.own("measure", "part").sheet(out -> {
            AttemptColumns prefix = new AttemptColumns(data, out);
            BiConsumer<CohortData.Attempt, RowWriter> listed = lists.cells(data);
            LapSetUps setUps = new LapSetUps(data);
            Map<List<Object>, Map<List<Integer>, Integer>> begun = new HashMap<>();
            for (CohortData.Attempt attempt : data.attempts()) {
                TrialSummary summary =
                        attempt.measurable() ? data.summary(attempt) : TrialSummary.unmeasured(data.layout(attempt));
                int repetition = repetition(attempt, begun);
                IntStream indexes = ofTrials
                        ? IntStream.of(-1)
                        : IntStream.range(0, summary.rows().size())
                                .filter(index ->
                                        summary.rows().get(index).table().equals(name));
                indexes.forEach(index -> {
                    Line line = new Line(attempt, summary, index, repetition);
                    listed.accept(attempt, prefix.beginRow(attempt));
                    cells.forEach(cell -> cell.accept(line, out));
                    out.text(setUps.partOf(attempt).label()).endRow();
                });
            }
        });
    }

    /** Counts the laps of a condition that were begun, in their order. The plan's own count includes those that were skipped or not needed. */
    private static int repetition(CohortData.Attempt attempt, Map<List<Object>, Map<List<Integer>, Integer>> begun) {
        Step.Trial trial = attempt.trial();
        Map<List<Integer>, Integer> laps = begun.computeIfAbsent(
                List.of(attempt.participant(), trial.position(), trial.practice()), unused -> new HashMap<>());
        int next = laps.size() + 1;
        return laps.computeIfAbsent(
                List.of(attempt.session().number(), attempt.opening().step()), unused -> next);
    }
}
