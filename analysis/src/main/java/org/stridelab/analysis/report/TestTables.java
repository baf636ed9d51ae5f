package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.Effect;
import org.stridelab.analysis.statistics.FactorTests;
import org.stridelab.analysis.statistics.NormalScores;
import org.stridelab.analysis.statistics.Normality;
import org.stridelab.analysis.statistics.Omnibus;
import org.stridelab.analysis.statistics.Pair;
import org.stridelab.analysis.statistics.Summary;
import org.stridelab.protocols.files.Wording;

/** An analysis in tables. */
final class TestTables {
    static final String NONE = "–";

    private TestTables() {}

    static List<Block> of(Analysis analysis, Function<Map<String, String>, String> conditionName) {
        List<Block> tests = new ArrayList<>();
        String n = ", N = " + analysis.participants();
        add(
                tests,
                "Each level over the other factors, with the unweighted mean of its conditions",
                List.of("Factor", "Level", "n", "M", "Mdn"),
                2,
                margins(analysis));
        add(
                tests,
                "ANOVA, type III" + n,
                anovaColumns(analysis),
                1,
                analysis.anova().stream().map(TestTables::anova).toList());
        add(
                tests,
                "Sphericity: Mauchly's test, and p after the Greenhouse-Geisser (GG) and Huynh-Feldt (HF) corrections",
                List.of("Effect", "W", "p of W", "GG ε", "GG p", "HF ε", "HF p"),
                1,
                analysis.anova().stream()
                        .flatMap(effect -> sphericity(effect).stream())
                        .toList());
        analysis.normalScores().ifPresent(scores -> addNormalScores(tests, scores, n));
        add(
                tests,
                "Rank tests over all levels" + n,
                List.of("Factor", "Test", "χ²", "df", "p", "Effect size"),
                2,
                analysis.factors().stream()
                        .flatMap(factor -> omnibus(factor).stream())
                        .toList());
        for (FactorTests factor : analysis.factors()) {
            addPairs(tests, factor, analysis.layout().factors().size() > 1 ? ", over the other factors" : "");
        }
        Block descriptives = new Block.Table(
                "Descriptives, and the Shapiro-Wilk test of normality",
                List.of("Condition", "n", "M", "SD", "95% CI", "Mdn", "Quartiles", "W", "p of W"),
                1,
                analysis.cells().stream()
                        .map(cell -> descriptives(conditionName.apply(cell.levels()), cell.summary()))
                        .toList());
        return tests.isEmpty() ? List.of(descriptives) : List.of(descriptives, new Block.Fold("All tests", tests));
    }

    static String pairTestName(FactorTests factor, boolean ranks) {
        if (ranks) {
            return factor.within() ? "Wilcoxon signed-rank test" : "Mann-Whitney test";
        }
        return factor.within() ? "paired t test" : "Welch t test";
    }

    private static List<Block.Row> margins(Analysis analysis) {
        List<String> factors = analysis.layout().factors();
        return factors.size() < 2
                ? List.of()
                : factors.stream()
                        .flatMap(factor -> MarginalMean.of(analysis, factor).stream()
                                .map(margin -> Block.Row.of(
                                        factor,
                                        margin.level(),
                                        Integer.toString(margin.n()),
                                        Apa.number(margin.mean()),
                                        Apa.number(margin.median()))))
                        .toList();
    }

    private static List<String> anovaColumns(Analysis analysis) {
        boolean correctable =
                analysis.anova().stream().anyMatch(effect -> effect.sphericity().isPresent());
        return List.of("Effect", "SS", "SS error", "df", "F", correctable ? "p, uncorrected" : "p", "ηp²", "ηG²");
    }

    private static void addNormalScores(List<Block> tests, NormalScores scores, String n) {
        add(
                tests,
                "ANOVA of normal scores, type III" + n,
                List.of("Effect", "df", "F", "p", "ηp²"),
                1,
                scores.effects().stream().map(TestTables::ofScores).toList());
        scores.factors().stream()
                .filter(factor -> factor.pairs().size() > 1)
                .forEach(factor -> addPairs(tests, factor, " on normal scores, over the other factors"));
    }

    private static Block.Row descriptives(String condition, Summary summary) {
        return Block.Row.of(
                condition,
                Integer.toString(summary.n()),
                Apa.number(summary.mean()),
                shown(summary.sd(), Apa::number),
                shown(summary.ciLow(), low -> range(low, summary.ciHigh().orElse(low))),
                Apa.number(summary.median()),
                range(summary.q1(), summary.q3()),
                summary.shapiro().map(test -> Apa.proportion(test.w())).orElse(NONE),
                normality(summary.shapiro()));
    }

    private static Block.Row anova(Effect effect) {
        return Block.Row.of(
                nameOf(effect),
                Apa.number(effect.ss()),
                Apa.number(effect.ssError()),
                effect.df1() + ", " + effect.df2(),
                Apa.statistic(effect.f()),
                Apa.pValue(effect.p()),
                Apa.proportion(effect.etaSqPartial()),
                Apa.proportion(effect.etaSqGeneralized()));
    }

    private static Optional<Block.Row> sphericity(Effect effect) {
        return effect.sphericity()
                .map(test -> Block.Row.of(
                        nameOf(effect),
                        shown(test.mauchlyW(), Apa::proportion),
                        shown(test.mauchlyP(), Apa::pValue),
                        Apa.statistic(test.ggEpsilon()),
                        Apa.pValue(test.ggP()),
                        shown(test.hfEpsilon(), Apa::statistic),
                        shown(test.hfP(), Apa::pValue)));
    }

    private static Block.Row ofScores(Effect effect) {
        return Block.Row.of(
                nameOf(effect),
                effect.df1() + ", " + effect.df2(),
                Apa.statistic(effect.f()),
                Apa.pValue(effect.p()),
                Apa.proportion(effect.etaSqPartial()));
    }

    private static Optional<Block.Row> omnibus(FactorTests factor) {
        return factor.omnibus().map(test -> {
            boolean friedman = test.test().equals(Omnibus.FRIEDMAN);
            return Block.Row.of(
                    factor.factor(),
                    friedman ? "Friedman" : "Kruskal-Wallis",
                    Apa.statistic(test.chiSq()),
                    Integer.toString(test.df()),
                    Apa.pValue(test.p()),
                    (friedman ? "W = " : "ε² = ") + Apa.proportion(test.effectSize()));
        });
    }

    private static void addPairs(List<Block> tests, FactorTests factor, String how) {
        String of = "s of " + factor.factor() + how + ", N = " + factor.n();
        List<String> columns = new ArrayList<>(
                List.of("Pair", "Difference", "95% CI", "t", "df", "p", "Holm's p", factor.within() ? "dz" : "g"));
        if (factor.within()) {
            columns.add("Shapiro-Wilk p");
        }
        add(
                tests,
                Wording.capitalised(pairTestName(factor, false)) + of,
                columns,
                1,
                factor.pairs().stream()
                        .flatMap(pair -> t(pair, columns.size()).stream())
                        .toList());
        add(
                tests,
                pairTestName(factor, true) + of,
                List.of(
                        "Pair",
                        "Method",
                        factor.within() ? "n not tied" : "n",
                        factor.within() ? "V" : "U",
                        "z",
                        "p",
                        "Holm's p",
                        "Rank-biserial r"),
                2,
                factor.pairs().stream().flatMap(pair -> rank(pair).stream()).toList());
    }

    private static Optional<Block.Row> t(Pair pair, int columns) {
        return pair.t()
                .map(test -> List.of(
                        nameOf(pair),
                        Apa.number(test.difference()),
                        range(test.ciLow(), test.ciHigh()),
                        Apa.statistic(test.t()),
                        Apa.df(test.df()),
                        Apa.pValue(test.p()),
                        Apa.pValue(test.pHolm()),
                        Apa.statistic(test.effectSize()),
                        normality(pair.shapiroOfDifferences())))
                .map(cells -> new Block.Row(cells.subList(0, columns), Optional.empty()));
    }

    private static Optional<Block.Row> rank(Pair pair) {
        return pair.rank()
                .map(test -> Block.Row.of(
                        nameOf(pair),
                        test.method(),
                        Integer.toString(test.n()),
                        Apa.df(test.statistic()),
                        Apa.statistic(test.z()),
                        Apa.pValue(test.p()),
                        Apa.pValue(test.pHolm()),
                        Apa.proportion(test.rankBiserial())));
    }

    private static void add(
            List<Block> tests, String caption, List<String> columns, int wordColumns, List<Block.Row> rows) {
        if (!rows.isEmpty()) {
            tests.add(new Block.Table(caption, columns, wordColumns, rows));
        }
    }

    private static String nameOf(Effect effect) {
        return String.join(" × ", effect.factors());
    }

    private static String nameOf(Pair pair) {
        return pair.a() + " − " + pair.b();
    }

    private static String normality(Optional<Normality> test) {
        return test.map(found -> Apa.pValue(found.p())).orElse(NONE);
    }

    private static String range(double low, double high) {
        return "[" + Apa.number(low) + ", " + Apa.number(high) + "]";
    }

    private static String shown(OptionalDouble value, DoubleFunction<String> format) {
        return value.isPresent() ? format.apply(value.getAsDouble()) : NONE;
    }
}
