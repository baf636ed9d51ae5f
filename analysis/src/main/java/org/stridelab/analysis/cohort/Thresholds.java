package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.ListColumns;
import org.stridelab.analysis.export.StaircaseRuns;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.session.Staircase;
import org.stridelab.protocols.settings.Setting;

/** The staircases' thresholds as variables: of each by itself, and of all together where several measure one thing. */
public final class Thresholds {

    private Thresholds() {}

    /** Those that anybody has a value of. */
    public static List<Variable> of(Sample sample) {
        List<Staircase> rules = sample.study().staircases();
        if (rules.isEmpty()) {
            return List.of();
        }
        List<StaircaseRuns.Run> runs = StaircaseRuns.of(sample.data()).all().stream()
                .filter(run -> !run.last().trial().practice())
                .toList();
        List<String> names = runs.stream()
                .map(run -> run.staircase().name())
                .distinct()
                .sorted()
                .toList();
        boolean alike = runs.stream()
                        .map(run -> List.of(
                                run.staircase().setting(), run.staircase().inverted()))
                        .distinct()
                        .count()
                == 1;
        List<Part> parts = TrialVariables.partsOf(sample);
        List<Variable> variables = new ArrayList<>();
        for (Part part : parts) {
            List<StaircaseRuns.Run> own = runs.stream()
                    .filter(run -> part.sample().person(run.participant()).isPresent()
                            && part.setUp().includes(sample.setUps().partOf(run.last())))
                    .toList();
            if (alike) {
                variable(own, "", 0, part, parts).ifPresent(variables::add);
            }
            for (String name : names.size() > 1 || !alike ? names : List.<String>of()) {
                variable(own, name, names.indexOf(name) + 1, part, parts).ifPresent(variables::add);
            }
        }
        return variables;
    }

    /** Of the staircase with a name, or with none of all. */
    private static Optional<Variable> variable(
            List<StaircaseRuns.Run> all, String name, int number, Part part, List<Part> parts) {
        List<StaircaseRuns.Run> runs = all.stream()
                .filter(run -> name.isEmpty() || run.staircase().name().equals(name))
                .toList();
        Predicate<StaircaseRuns.Run> hasValue =
                run -> run.last().counted() && run.threshold().isPresent();
        List<Observation> readings = runs.stream()
                .filter(hasValue)
                .map(run -> new Observation(
                        run.participant(),
                        run.levels(),
                        run.position(),
                        run.threshold().orElseThrow()))
                .toList();
        if (readings.isEmpty()) {
            return Optional.empty();
        }
        String setting = runs.get(0).staircase().setting();
        long without = runs.stream().filter(hasValue.negate()).count();
        String meaning = "The value of " + setting + " at which the staircase settled: the mean of its last reversals."
                + (without == 0
                        ? ""
                        : " " + without + " of " + Prose.count(runs.size(), "staircase") + " gave none that counts.");
        return Optional.of(Variable.of(
                new Variable.Name(
                        ListColumns.THRESHOLD + (name.isEmpty() ? "" : number),
                        "Staircases",
                        "threshold" + (name.isEmpty() ? "" : " of the staircase " + Prose.quoted(name)),
                        part.sample()
                                .study()
                                .catalogue()
                                .find(setting)
                                .map(Setting::unit)
                                .orElse(""),
                        meaning),
                new Variable.Kind(true, false, Variable.Worst.NONE),
                new Variable.Origin(
                        Optional.empty(),
                        ExportTable.TRIALS,
                        ListColumns.THRESHOLD,
                        new TreeMap<>(name.isEmpty() ? Map.of() : Map.of(ListColumns.STAIRCASE, name))),
                readings,
                List.of(),
                new Variable.Basis(part, parts, (person, levels) -> Optional.of("has no threshold"), List.of())));
    }
}
