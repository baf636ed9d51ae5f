package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.stridelab.analysis.measures.Docking;
import org.stridelab.analysis.measures.Measure;
import org.stridelab.analysis.measures.Measures;
import org.stridelab.analysis.measures.TrialMeasures;
import org.stridelab.analysis.measures.TrialSummary;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.TrialOpening;

/** The tables of trials, stages and dockings. */
final class MeasureTables {
    /** The facts about the equipment that have a column of their own. */
    private static final List<String> FACTS = List.of(Facts.RUNTIME, Facts.HEADSET, Facts.REFRESH_RATE_HZ);

    /** These stand at the end of a row, so that scripts find every other column in its place. */
    private static final List<Measure> LAST =
            List.of(Measure.TELEPORTS, Measure.PACER_DISTANCE_M, Measure.PACER_LEAD_M);

    private static final List<Measure> FIRST = Stream.of(Measure.values())
            .filter(measure -> !LAST.contains(measure))
            .toList();

    private MeasureTables() {}

    static List<String> trialColumns(CohortData data) {
        List<String> columns = new ArrayList<>(around(
                List.of("started_at"),
                List.of(
                        "stages_finished",
                        "frames",
                        "repetition",
                        "course",
                        "attempt_id",
                        "station",
                        "clock_offset_s",
                        "simulation_version")));
        // These names are not reserved, since stored studies may have factors that bear them.
        List<String> factors = data.factors();
        for (String name : Stream.concat(FACTS.stream(), Stream.of("equipment")).toList()) {
            columns.add(AttemptColumns.freeName(name, "equipment_", factors::contains));
        }
        return whole(data, columns);
    }

    static List<String> stageColumns(CohortData data) {
        return whole(data, around(List.of("stage", "finished", "started_at"), List.of("frames")));
    }

    static List<String> dockingColumns(CohortData data) {
        return AttemptColumns.before(
                data,
                List.of(
                        "stage",
                        "docking",
                        "time_s",
                        "position_error_m",
                        "angle_error_deg",
                        "course_error_m",
                        "rotation_deg",
                        AttemptColumns.freeName("part", "measure_", data.factors()::contains)));
    }

    static void trials(CohortData data, CsvRows csv) {
        AttemptColumns prefix = new AttemptColumns(data, csv);
        LapSetUps setUps = new LapSetUps(data);
        Repetitions repetitions = new Repetitions();
        for (CohortData.Attempt attempt : data.attempts()) {
            TrialMeasures measures = measures(data, attempt);
            TrialOpening opening = attempt.opening();
            write(measures.trial(), prefix.beginRow(attempt).time(opening.startByServersClock()));
            (attempt.measurable()
                            ? csv.integer(measures.stages().stream()
                                    .filter(Measures::isFinished)
                                    .count())
                            : csv.missing())
                    .integer(attempt.frames())
                    .integer(repetitions.of(attempt))
                    .text(attempt.trial().course())
                    .text(opening.attempt().toString())
                    .text(opening.station().toString())
                    .number(Objects.requireNonNullElse(opening.clockOffsetS(), Double.NaN))
                    .integer(opening.simulationVersion());
            FACTS.forEach(fact -> csv.text(opening.equipment().getOrDefault(fact, "")));
            endRow(measures.trial(), attempt, setUps, csv.text(Messages.toText(opening.equipment())));
        }
    }

    static void stages(CohortData data, CsvRows csv) {
        AttemptColumns prefix = new AttemptColumns(data, csv);
        LapSetUps setUps = new LapSetUps(data);
        for (CohortData.Attempt attempt : data.attempts()) {
            TrialMeasures measures = measures(data, attempt);
            List<Measures> stages = measures.stages();
            List<TrialMeasures.Start> starts = measures.starts();
            TrialClock clock = new TrialClock(attempt.opening());
            for (int i = 0; i < stages.size(); i++) {
                write(
                        stages.get(i),
                        prefix.beginRow(attempt)
                                .integer(i + 1L)
                                .flag(stages.get(i).isFinished())
                                .time(clock.utcMillis(
                                        TrialClock.micros(starts.get(i).withPausesS()))));
                long endTick = i + 1 < starts.size() ? starts.get(i + 1).tick() : attempt.frames();
                endRow(
                        stages.get(i),
                        attempt,
                        setUps,
                        csv.integer(endTick - starts.get(i).tick()));
            }
        }
    }

    static void dockings(CohortData data, CsvRows csv) {
        AttemptColumns prefix = new AttemptColumns(data, csv);
        LapSetUps setUps = new LapSetUps(data);
        for (CohortData.Attempt attempt : data.attempts()) {
            for (Docking docking : measures(data, attempt).dockings()) {
                prefix.beginRow(attempt)
                        .integer(docking.stage())
                        .integer(docking.number())
                        .number(docking.timeS())
                        .number(docking.positionErrorM())
                        .number(docking.angleErrorDeg())
                        .number(docking.courseErrorM())
                        .number(docking.rotationDeg())
                        .text(setUps.partOf(attempt).label())
                        .endRow();
            }
        }
    }

    private static TrialMeasures measures(CohortData data, CohortData.Attempt attempt) {
        return (attempt.measurable() ? data.summary(attempt) : TrialSummary.NONE).measures();
    }

    private static List<String> around(List<String> before, List<String> after) {
        return Stream.of(before, FIRST.stream().map(Measure::column).toList(), after)
                .flatMap(List::stream)
                .toList();
    }

    private static void write(Measures measures, CsvRows csv) {
        for (Measure measure : FIRST) {
            csv.number(measures.get(measure).orElse(Double.NaN));
        }
    }

    /** The last columns' names are not reserved either. */
    private static List<String> whole(CohortData data, List<String> own) {
        List<String> columns = AttemptColumns.before(data, own);
        Stream.concat(LAST.stream().map(Measure::column), Stream.of("coins_comparable", "part"))
                .forEach(name -> columns.add(AttemptColumns.freeName(name, "measure_", columns::contains)));
        return columns;
    }

    private static void endRow(Measures measures, CohortData.Attempt attempt, LapSetUps setUps, CsvRows csv) {
        LAST.forEach(measure -> csv.number(measures.get(measure).orElse(Double.NaN)));
        csv.flag(attempt.areCoinsComparable())
                .text(setUps.partOf(attempt).label())
                .endRow();
    }
}
