package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.session.Listed;
import org.stridelab.protocols.session.Phase;

/** Makes the rows of a step's table and crossed variables, and reads the step once with each row's values filled in. */
final class TrialListReader {

    /** What is wrong with more rows than this is usually one thing. */
    private static final int MAX_FAULTY_ROWS = 10;

    private final Values step;
    private final List<Factor> factors;
    private final Set<String> names = new HashSet<>();

    TrialListReader(Values step, List<Factor> factors) {
        this.step = step;
        this.factors = factors;
    }

    boolean isList() {
        return step.at(ListFormat.TABLE).isPresent()
                || step.at(ListFormat.START_EVERY).isPresent()
                || !step.get(ListFormat.VARIABLES).isEmpty()
                || !step.get(ListFormat.STAIRCASES).isEmpty();
    }

    /** @param reader reads a plain step, given also the words that say which row it is */
    Procedure.Trials read(BiFunction<Values, String, Procedure.Trials> reader, StaircaseReader staircases) {
        if (step.at(StepFormat.FOR_S).isPresent()) {
            step.at(StepFormat.FOR_S)
                    .reject("cannot go with a trial list or a staircase, which says how many trials there are");
        }
        int before = problems();
        List<Map<String, JsonField>> cells = cells();
        if (problems() > before || !ListFormat.OF_A_STEP.stream().allMatch(step::isSound)) {
            // Each reference would be a further problem.
            return Procedure.Trials.standIn(step.get(StepFormat.PRACTICE));
        }
        JsonField anyLevel = step.get(ListFormat.STAIRCASES).stream()
                .map(staircase -> staircase.at(ListFormat.START))
                .findFirst()
                .orElse(null);
        List<TrialList.Row> rows = new ArrayList<>();
        for (int faulty = 0; rows.size() < cells.size() && faulty < MAX_FAULTY_ROWS; ) {
            Map<String, JsonField> row = cells.get(rows.size());
            Map<String, String> variables = asWritten(row);
            before = problems();
            rows.add(new TrialList.Row(variables, reader.apply(filled(atLevel(row, anyLevel)), inWords(variables))));
            faulty += problems() > before ? 1 : 0;
        }
        if (problems() == 0
                && rows.stream().map(TrialListReader::tasksOf).distinct().count() > 1) {
            step.at(StepFormat.PHASES)
                    .reject("must have the same tasks in every trial of a list; give other tasks a step of their own");
        }
        TrialList list = new TrialList(
                List.copyOf(rows),
                step.get(StepFormat.REPEAT).intValue(),
                Labelled.find(Listed.Order.values(), step.get(ListFormat.ORDER)).orElseThrow(),
                step.get(ListFormat.START_EVERY).intValue(),
                staircases.read(step, rows.stream().map(TrialList.Row::trials).toList(), level -> {
                    Map<String, JsonField> row = atLevel(cells.get(0), level);
                    return reader.apply(filled(row), inWords(asWritten(row)));
                }),
                cells.get(0).keySet().stream().filter(name -> !isUsed(name)).toList());
        return rows.get(0).trials().with(list);
    }

    private boolean isUsed(String variable) {
        return step.at().members().entrySet().stream()
                .filter(member ->
                        ListFormat.OF_A_STEP.stream().noneMatch(own -> own.key().equals(member.getKey())))
                .anyMatch(member -> member.getValue().toJson().contains("{" + variable + "}"));
    }

    private Values filled(Map<String, JsonField> row) {
        List<String> own = ListFormat.OF_A_STEP.stream().map(Field::key).toList();
        return row.isEmpty() ? step : step.part().read(step.at().filledIn(row, own));
    }

    private static Map<String, JsonField> atLevel(Map<String, JsonField> row, @Nullable JsonField level) {
        return level == null || row.containsKey(ListFormat.LEVEL_VARIABLE)
                ? row
                : with(row, ListFormat.LEVEL_VARIABLE, level);
    }

    private static Map<String, String> asWritten(Map<String, JsonField> row) {
        Map<String, String> texts = new LinkedHashMap<>();
        row.forEach((name, cell) -> texts.put(name, cell.asWritten()));
        return texts;
    }

    /** By row and variable. The last variable changes fastest. */
    private List<Map<String, JsonField>> cells() {
        List<Map<String, JsonField>> rows = step.find(ListFormat.TABLE)
                .filter(unused -> step.isSound(ListFormat.TABLE))
                .map(this::table)
                .orElse(List.of(Map.of()));
        for (Values variable : step.get(ListFormat.VARIABLES)) {
            if (!variable.isSound()) {
                continue;
            }
            claim(variable.name(), variable.atName());
            List<JsonField> values = variable.get(ListFormat.VALUES).items(1, ListFormat.MAX_ROWS);
            if (rows.size() * values.size() > ListFormat.MAX_ROWS) {
                variable.at(ListFormat.VALUES)
                        .reject("cross into " + rows.size() * values.size() + " different trials; the limit is "
                                + ListFormat.MAX_ROWS);
                return List.of();
            }
            rows = rows.stream()
                    .flatMap(row -> values.stream().map(value -> with(row, variable.name(), value)))
                    .toList();
        }
        return rows;
    }

    private List<Map<String, JsonField>> table(JsonField table) {
        List<JsonField> lines = table.items(0, Integer.MAX_VALUE);
        if (lines.size() < 2 || lines.size() > ListFormat.MAX_ROWS + 1) {
            table.reject(
                    lines.size() < 2
                            ? "needs a row with the variables' names, and then a row for each trial"
                            : "has " + (lines.size() - 1) + " rows of trials; the limit is " + ListFormat.MAX_ROWS);
            return List.of();
        }
        List<String> header = new ArrayList<>();
        for (JsonField heading : lines.get(0).items(1, ListFormat.MAX_VARIABLES)) {
            header.add(ListFormat.VARIABLE_NAME.read(heading));
            claim(header.get(header.size() - 1), heading);
        }
        List<Map<String, JsonField>> rows = new ArrayList<>();
        for (JsonField line : header.isEmpty() ? List.<JsonField>of() : lines.subList(1, lines.size())) {
            List<JsonField> values = line.items(0, Integer.MAX_VALUE);
            if (values.size() != header.size()) {
                line.reject("has " + Prose.count(values.size(), "value") + ", but the first row names "
                        + Prose.count(header.size(), "variable"));
                continue;
            }
            Map<String, JsonField> row = new LinkedHashMap<>();
            for (int column = 0; column < header.size(); column++) {
                row.put(header.get(column), values.get(column));
            }
            rows.add(row);
        }
        return rows;
    }

    private void claim(String name, JsonField where) {
        if (name.isEmpty()) {
            return;
        }
        if (ReservedColumns.contains(name)) {
            where.reject(Wording.quote(name) + " is the name of an export column; try \"" + name + "_level\"");
        } else if (factors.stream().anyMatch(factor -> factor.name().equals(name))) {
            where.reject("a factor is already named " + Wording.quote(name));
        } else if (!names.add(name)) {
            where.reject("another variable is already named " + Wording.quote(name));
        } else if (names.size() == ListFormat.MAX_VARIABLES + 1) {
            where.reject("is one variable too many; the limit is " + ListFormat.MAX_VARIABLES);
        }
    }

    private static List<String> tasksOf(TrialList.Row row) {
        return Stream.concat(row.trials().phases().stream(), row.trials().sideTasks().stream())
                .map(Phase::task)
                .toList();
    }

    private int problems() {
        return step.at().problems().count();
    }

    private static Map<String, JsonField> with(Map<String, JsonField> row, String name, JsonField value) {
        Map<String, JsonField> longer = new LinkedHashMap<>(row);
        longer.put(name, value);
        return longer;
    }

    private static String inWords(Map<String, String> variables) {
        return variables.isEmpty()
                ? ""
                : variables.entrySet().stream()
                        .map(variable -> variable.getKey() + " = " + variable.getValue())
                        .collect(Collectors.joining(", ", "in the trial with ", ": "));
    }
}
