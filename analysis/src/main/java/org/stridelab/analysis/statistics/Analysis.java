package org.stridelab.analysis.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Everything that is computed for one measure. No number in it is NaN or infinite: a test that cannot be made is
 * absent, and {@code notes} says why.
 *
 * @param incomplete whether each participant was to have only some cells, so that all with a value are analysed
 * @param rows the observations that were given, with or without a value
 * @param participants those analysed; whoever lacks a cell is in {@code dropped} instead
 * @param values one mean for each analysed participant and cell
 * @param cells those with a value in them; the last factor varies fastest
 * @param anova type III
 * @param normalScores where there is an ANOVA of two factors or more
 * @param notesByTopic why a test is absent, and what limits one that is there
 */
public record Analysis(
        Layout layout,
        boolean incomplete,
        int rows,
        int participants,
        List<Dropped> dropped,
        List<Observation> values,
        List<Cell> cells,
        List<Effect> anova,
        List<FactorTests> factors,
        Optional<NormalScores> normalScores,
        Map<Topic, List<String>> notesByTopic) {
    public static final int MAX_FACTORS = 6;
    public static final int MAX_CELLS = 500;

    /** The tests that a note concerns. */
    public enum Topic {
        ALL,
        MEANS,
        NORMAL_SCORES,
        RANKS
    }

    /** Somebody who is in no result. The reason is a phrase, such as "no value for speed = fast". */
    public record Dropped(String participant, String reason) {}

    /** A combination of levels of all factors. */
    public record Cell(Map<String, String> levels, Summary summary) {}

    public Analysis {
        dropped = List.copyOf(dropped);
        values = List.copyOf(values);
        cells = List.copyOf(cells);
        anova = List.copyOf(anova);
        factors = List.copyOf(factors);
        notesByTopic = Collections.unmodifiableMap(new TreeMap<>(notesByTopic));
    }

    public List<String> notes() {
        return notesOn(Topic.values());
    }

    public List<String> notesOn(Topic... topics) {
        return Stream.of(topics)
                .flatMap(topic -> notesByTopic.getOrDefault(topic, List.of()).stream())
                .toList();
    }

    /** For a design that gives each participant only some of the within-subject cells. */
    public static Analysis ofIncompleteBlocks(Layout layout, List<Observation> observations) {
        return layout.within().isEmpty() || isTooLarge(layout)
                ? of(layout, observations)
                : new IncompleteBlocks(layout, observations).analysis(observations.size());
    }

    /** Averages each participant's rows by cell, leaves out whoever lacks a cell, and tests what is left. */
    public static Analysis of(Layout layout, List<Observation> observations) {
        if (isTooLarge(layout)) {
            return new Analysis(
                    layout,
                    false,
                    observations.size(),
                    0,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    Optional.empty(),
                    Map.of(
                            Topic.ALL,
                            List.of("The design is too large to analyse: the limits are " + MAX_FACTORS
                                    + " factors and " + MAX_CELLS + " combinations of levels.")));
        }
        CompleteCases cases = new CompleteCases(layout, observations);
        List<String> notes = new ArrayList<>();
        List<String> onMeans = new ArrayList<>();
        List<String> onScores = new ArrayList<>();
        List<String> onRanks = new ArrayList<>();
        List<Effect> anova = List.of();
        List<FactorTests> factors = List.of();
        Optional<NormalScores> normalScores = Optional.empty();
        Optional<String> noTests = whyNoTests(layout, cases);
        noTests.ifPresent(notes::add);
        if (noTests.isEmpty()) {
            noteEmptyLevels(layout, cases.between(), notes);
            Optional<String> noAnova = whyNoAnova(cases);
            noAnova.ifPresent(notes::add);
            if (noAnova.isEmpty()) {
                anova = new Anova(cases, cases.values()).table("The ANOVA", onMeans);
                noteSingularErrors(anova, onMeans);
                // Two factors that vary make four terms, the empty one included.
                if (cases.all().terms().size() >= 4) {
                    normalScores = Optional.of(NormalScores.of(layout, cases, onScores));
                }
            }
            factors = OneFactor.each(cases).stream()
                    .map(factor -> factor.test(notes, onMeans, onRanks))
                    .toList();
        }
        List<Cell> cells = cases.cells();
        if (cells.stream().anyMatch(cell -> cell.summary().n() > ShapiroWilk.MAX_VALUES)) {
            onMeans.add("The Shapiro-Wilk test is not made for more than " + ShapiroWilk.MAX_VALUES + " values.");
        }
        return new Analysis(
                layout,
                false,
                observations.size(),
                cases.size(),
                cases.dropped(),
                cases.observations(),
                cells,
                anova,
                factors,
                normalScores,
                Map.of(Topic.ALL, notes, Topic.MEANS, onMeans, Topic.NORMAL_SCORES, onScores, Topic.RANKS, onRanks));
    }

    /** Whether the design has more than {@link #MAX_FACTORS} or {@link #MAX_CELLS}. */
    public static boolean isTooLarge(Layout layout) {
        return layout.factors().size() > MAX_FACTORS
                || layout.levels().values().stream()
                                .mapToDouble(levels -> Math.max(1, levels.size()))
                                .reduce(1, (a, b) -> a * b)
                        > MAX_CELLS;
    }

    private static Optional<String> whyNoTests(Layout layout, CompleteCases cases) {
        if (cases.size() == 0) {
            boolean anyValue =
                    cases.dropped().stream().anyMatch(left -> !left.reason().equals(CompleteCases.NO_VALUE));
            return Optional.of(
                    anyValue
                            ? "No participant has a value in every condition, so there is nothing to test."
                            : "There are no values to analyse.");
        }
        if (layout.factors().isEmpty()) {
            return Optional.of("There are no factors, so there is nothing to compare.");
        }
        if (cases.size() == 1) {
            return Optional.of("Only one participant has all values, and a test needs at least two.");
        }
        double[] all = Samples.joined(cases.values());
        return Samples.sd(all) <= Samples.noise(all)
                ? Optional.of("All values are the same, so there is nothing to test.")
                : Optional.empty();
    }

    private static void noteEmptyLevels(Layout layout, FactorCells occupied, List<String> notes) {
        for (int index = 0; index < layout.between().size(); index++) {
            String factor = layout.between().get(index);
            List<String> empty = new ArrayList<>(layout.levelsOf(factor));
            empty.removeAll(occupied.levels(index));
            if (!empty.isEmpty()) {
                notes.add("The tests leave out " + factor + " = " + String.join(", ", empty)
                        + ", where no participant has all values.");
            }
        }
    }

    private static void noteSingularErrors(List<Effect> anova, List<String> notes) {
        for (Effect effect : anova) {
            if (effect.sphericity().filter(found -> found.mauchlyP().isEmpty()).isPresent()) {
                notes.add(
                        "Mauchly's test cannot be made for " + effect.name()
                                + ", because its error matrix is singular (too few participants for"
                                + " so many conditions, or conditions that move in step), so the Greenhouse-Geisser correction is applied.");
            }
        }
    }

    private static Optional<String> whyNoAnova(CompleteCases cases) {
        int[] sizes = cases.groupSizes();
        for (int group = 0; group < sizes.length; group++) {
            if (sizes[group] == 0) {
                return Optional.of("There is no ANOVA, because nobody with all values is in the group "
                        + cases.between().describe(group) + ". A test of "
                        + String.join(" or ", cases.between().factors())
                        + " alone is therefore confounded: a difference may be due to another of these factors.");
            }
        }
        return cases.size() == sizes.length
                ? Optional.of("There is no ANOVA, because each group has only one participant.")
                : Optional.empty();
    }
}
