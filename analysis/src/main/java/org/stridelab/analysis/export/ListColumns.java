package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Study;

/** The columns that trial lists add to the tables of measures: their variables, and their staircases. A study without any has none. */
public final class ListColumns {

    /** With more values than this, a variable is no factor: the wide form and the results do not split by it. */
    public static final int MAX_LEVELS = 30;

    public static final String STAIRCASE = "staircase";
    public static final String THRESHOLD = "staircase_threshold";

    /** These follow from the answers of earlier trials too. */
    public static final List<String> OF_THE_TRACK = List.of("staircase_trial", "staircase_reversal", THRESHOLD);

    private final Map<String, List<String>> variables = new LinkedHashMap<>();
    private final List<String> staircases;
    private final boolean withTrack;

    /** @param withTrack whether each row is a trial, and says how its staircase went on */
    ListColumns(List<Study> versions, boolean withTrack, TableColumns columns) {
        versions.forEach(study -> study.variables()
                .forEach((name, values) -> variables.merge(
                        name,
                        values,
                        (earlier, later) -> Stream.concat(earlier.stream(), later.stream())
                                .distinct()
                                .toList())));
        staircases = versions.stream()
                .flatMap(study -> study.staircases().stream())
                .map(Staircase::name)
                .distinct()
                .toList();
        this.withTrack = withTrack && !staircases.isEmpty();
        BiConsumer<Column, List<String>> factor = (column, values) -> {
            Column holding = column.holding(Messages.toText(values)).also(Column.Use.PUBLISHED);
            columns.add(
                    "list",
                    values.size() > 1 && values.size() <= MAX_LEVELS ? holding.also(Column.Use.SPLITS) : holding);
        };
        variables.forEach((name, values) -> factor.accept(
                Column.text(Column.Kind.FACTOR, name, "The value of the variable " + name + " in the trial's list."),
                values));
        if (!staircases.isEmpty()) {
            factor.accept(Column.own("", STAIRCASE), staircases);
            columns.add("list", Column.own("", "staircase_level").also(Column.Use.PUBLISHED));
        }
        for (String key : this.withTrack ? OF_THE_TRACK : List.<String>of()) {
            Column column = Column.own("", key).also(Column.Use.PUBLISHED);
            columns.add("list", key.equals(THRESHOLD) ? column.also(Column.Use.AVERAGED) : column);
        }
    }

    /** Writes the cells of an attempt's row. */
    BiConsumer<CohortData.Attempt, RowWriter> cells(CohortData data) {
        Optional<StaircaseRuns> runs = withTrack ? Optional.of(StaircaseRuns.of(data)) : Optional.empty();
        return (attempt, out) -> {
            Step.Trial trial = attempt.trial();
            variables.keySet().forEach(name -> out.text(trial.variables().getOrDefault(name, "")));
            if (!staircases.isEmpty()) {
                trial.staircase()
                        .ifPresentOrElse(
                                rule -> out.text(rule.name()).number(rule.levelOf(trial.setup())),
                                () -> out.missing(2));
            }
            runs.ifPresent(all -> all.pointOf(attempt)
                    .ifPresentOrElse(
                            point -> out.integer(point.number())
                                    .flag(point.reversal())
                                    .number(point.after().threshold().orElse(Double.NaN)),
                            () -> out.missing(OF_THE_TRACK.size())));
        };
    }
}
