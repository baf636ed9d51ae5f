package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The participants who have a value in every within cell, with one mean for each of them and each cell. */
final class CompleteCases {
    static final String NO_VALUE = "no value";
    private static final int MAX_NAMED_CELLS = 3;

    private final List<String> participants = new ArrayList<>();
    private final List<Analysis.Dropped> dropped = new ArrayList<>();
    private final FactorCells between;
    private final FactorCells within;
    private final FactorCells all;
    private final int[] groups;
    private final double[][] values;

    CompleteCases(Layout layout, List<Observation> observations) {
        within = new FactorCells(layout.within(), layout);
        FactorCells planned = new FactorCells(layout.between(), layout);
        Map<String, List<Observation>> byParticipant = observations.stream()
                .collect(Collectors.groupingBy(Observation::participant, LinkedHashMap::new, Collectors.toList()));
        List<Observation> firstRows = new ArrayList<>();
        List<double[]> means = new ArrayList<>();
        byParticipant.forEach((participant, rows) -> {
            List<Observation> usable = rows.stream()
                    .filter(row -> row.hasValue() && planned.cell(row.levels()) >= 0 && within.cell(row.levels()) >= 0)
                    .toList();
            double[] own = cellMeans(usable);
            whyLeftOut(usable, own, planned)
                    .ifPresentOrElse(reason -> dropped.add(new Analysis.Dropped(participant, reason)), () -> {
                        participants.add(participant);
                        firstRows.add(usable.get(0));
                        means.add(own);
                    });
        });
        Layout occupied = withoutEmptyLevels(layout, firstRows);
        between = new FactorCells(layout.between(), occupied);
        all = new FactorCells(layout.factors(), occupied);
        groups = firstRows.stream().mapToInt(row -> between.cell(row.levels())).toArray();
        values = means.toArray(double[][]::new);
    }

    private double[] cellMeans(List<Observation> rows) {
        double[] means = new double[within.cells()];
        int[] counts = new int[means.length];
        for (Observation row : rows) {
            int cell = within.cell(row.levels());
            means[cell] += row.value();
            counts[cell]++;
        }
        Arrays.setAll(means, cell -> counts[cell] == 0 ? Double.NaN : means[cell] / counts[cell]);
        return means;
    }

    private Optional<String> whyLeftOut(List<Observation> rows, double[] means, FactorCells planned) {
        if (rows.isEmpty()) {
            return Optional.of(NO_VALUE);
        }
        int group = planned.cell(rows.get(0).levels());
        if (rows.stream().anyMatch(row -> planned.cell(row.levels()) != group)) {
            return Optional.of("values in more than one group");
        }
        int[] missing = IntStream.range(0, means.length)
                .filter(cell -> Double.isNaN(means[cell]))
                .toArray();
        if (missing.length == 0) {
            return Optional.empty();
        }
        return Optional.of(
                missing.length > MAX_NAMED_CELLS
                        ? "no value in " + missing.length + " of the " + means.length + " conditions"
                        : Arrays.stream(missing)
                                .mapToObj(within::describe)
                                .collect(Collectors.joining("; ", "no value for ", "")));
    }

    private static Layout withoutEmptyLevels(Layout layout, List<Observation> rows) {
        Map<String, List<String>> levels = new HashMap<>(layout.levels());
        Layout seen = Layout.of(layout.between(), List.of(), rows);
        for (String factor : layout.between()) {
            levels.put(
                    factor,
                    layout.levelsOf(factor).stream()
                            .filter(seen.levelsOf(factor)::contains)
                            .toList());
        }
        return new Layout(layout.between(), layout.within(), levels);
    }

    int size() {
        return values.length;
    }

    List<Analysis.Dropped> dropped() {
        return dropped;
    }

    /** The groups, without the levels that nobody is in. */
    FactorCells between() {
        return between;
    }

    FactorCells within() {
        return within;
    }

    /** Cells of all factors: the group times the number of within cells, plus the within cell. */
    FactorCells all() {
        return all;
    }

    int group(int participant) {
        return groups[participant];
    }

    int[] groupSizes() {
        int[] sizes = new int[between.cells()];
        Arrays.stream(groups).forEach(group -> sizes[group]++);
        return sizes;
    }

    /** A row for each participant, and a column for each within cell. */
    double[][] values() {
        return values;
    }

    /** The means by group and within cell of a matrix shaped like {@link #values}. */
    double[][] groupMeans(double[][] matrix) {
        int[] sizes = groupSizes();
        double[][] means = new double[sizes.length][matrix[0].length];
        // The second pass takes out the rounding error of the first.
        for (int pass = 0; pass < 2; pass++) {
            double[][] rest = new double[sizes.length][matrix[0].length];
            for (int row = 0; row < matrix.length; row++) {
                for (int column = 0; column < matrix[row].length; column++) {
                    rest[groups[row]][column] += matrix[row][column] - means[groups[row]][column];
                }
            }
            for (int group = 0; group < sizes.length; group++) {
                for (int column = 0; column < means[group].length; column++) {
                    means[group][column] += rest[group][column] / sizes[group];
                }
            }
        }
        return means;
    }

    List<Observation> observations() {
        List<Map<String, String>> named =
                IntStream.range(0, all.cells()).mapToObj(all::named).toList();
        List<Observation> observations = new ArrayList<>();
        for (int row = 0; row < size(); row++) {
            int width = values[row].length;
            for (int cell = 0; cell < width; cell++) {
                observations.add(new Observation(
                        participants.get(row), named.get(groups[row] * width + cell), values[row][cell]));
            }
        }
        return observations;
    }

    List<Analysis.Cell> cells() {
        List<Analysis.Cell> cells = new ArrayList<>();
        int width = within.cells();
        for (int group = 0; group < between.cells(); group++) {
            int wanted = group;
            int[] members = IntStream.range(0, size())
                    .filter(row -> groups[row] == wanted)
                    .toArray();
            for (int cell = 0; cell < width && members.length > 0; cell++) {
                int column = cell;
                cells.add(new Analysis.Cell(
                        all.named(group * width + cell),
                        Summary.of(Arrays.stream(members)
                                .mapToDouble(row -> values[row][column])
                                .toArray())));
            }
        }
        return cells;
    }
}
