package org.stridelab.analysis.longtable;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.Effect;
import org.stridelab.analysis.statistics.FactorTests;
import org.stridelab.analysis.statistics.Layout;
import org.stridelab.analysis.statistics.NormalScores;
import org.stridelab.analysis.statistics.Normality;
import org.stridelab.analysis.statistics.Pair;
import org.stridelab.analysis.statistics.Sphericity;
import org.stridelab.analysis.statistics.Summary;

/** Findings as tables for a terminal. */
final class AnalysisText {
    private static final String NONE = "-";

    private final List<String> lines = new ArrayList<>();
    private final Analysis analysis;
    private final String mark;
    private final int places;

    private AnalysisText(TableAnalysis findings) {
        analysis = findings.analysis();
        mark = findings.simulated() ? " [simulated]" : "";
        // The same places all down the columns: two, or three digits of the largest spread if that needs more.
        double spread = analysis.cells().stream()
                .mapToDouble(cell ->
                        cell.summary().sd().orElse(Math.abs(cell.summary().mean())))
                .max()
                .orElse(0);
        places = spread < 1e-12 ? 2 : Math.max(2, 2 - (int) Math.floor(Math.log10(spread)));
    }

    static String of(TableAnalysis findings) {
        AnalysisText text = new AnalysisText(findings);
        text.head(findings);
        text.descriptives();
        text.anova();
        text.sphericity();
        findings.analysis().normalScores().ifPresent(text::normalScores);
        findings.art().ifPresent(art -> {
            text.ofRanks("ANOVA after the aligned rank transform", art.effects());
            text.section("On the aligned rank transform", art.notes());
        });
        findings.analysis().factors().forEach(text::factor);
        findings.order().ifPresent(order -> text.section("Order effects", order.inWords("")));
        text.section("Not tested", findings.analysis().notes());
        return text.lines.stream().map(TextTable::oneLine).collect(Collectors.joining("\n"));
    }

    private void head(TableAnalysis findings) {
        Layout layout = analysis.layout();
        String design = layout.factors().stream()
                .map(factor -> factor + (layout.within().contains(factor) ? " (within)" : " (between)"))
                .collect(Collectors.joining(" × "));
        lines.add(findings.value() + (design.isEmpty() ? "" : " by " + design) + ", from " + findings.source());
        if (findings.simulated()) {
            lines.add(TableAnalysis.SIMULATED);
        }
        lines.add(Words.count(analysis.rows(), "row") + "; "
                + Words.count(analysis.participants(), "participant") + " analysed, "
                + (analysis.dropped().isEmpty() ? "nobody" : analysis.dropped().size())
                + " left out. Tests are two-sided.");
        lines.addAll(findings.leftOut());
        lines.addAll(findings.notes());
    }

    private void descriptives() {
        TextTable grid = new TextTable(
                analysis.layout().factors(), "n", "mean", "SD", "95% CI", "median", "Q1", "Q3", "Shapiro-Wilk W", "p");
        for (Analysis.Cell cell : analysis.cells()) {
            Summary summary = cell.summary();
            grid.add(
                    cell.levels().values(),
                    String.valueOf(summary.n()),
                    value(summary.mean()),
                    or(summary.sd(), this::value),
                    or(summary.ciLow(), low -> interval(low, summary.ciHigh().orElseThrow())),
                    value(summary.median()),
                    value(summary.q1()),
                    value(summary.q3()),
                    summary.shapiro().map(test -> Apa.proportion(test.w())).orElse(NONE),
                    normality(summary.shapiro()));
        }
        section("Descriptives", grid);
    }

    private void anova() {
        TextTable grid = new TextTable(List.of("effect"), "df", "F", "p", "partial η²", "generalized η²", "");
        for (Effect effect : analysis.anova()) {
            double epsilon = effect.sphericity()
                    .filter(Sphericity::doubtful)
                    .map(Sphericity::ggEpsilon)
                    .orElse(1.0);
            grid.add(
                    List.of(effect.name()),
                    Apa.df(effect.df1() * epsilon) + ", " + Apa.df(effect.df2() * epsilon),
                    Apa.statistic(effect.f()),
                    Apa.pValue(Apa.reportedP(effect)),
                    Apa.proportion(effect.etaSqPartial()),
                    Apa.proportion(effect.etaSqGeneralized()),
                    Apa.isCorrected(effect) ? "Greenhouse-Geisser corrected" : "");
        }
        Layout layout = analysis.layout();
        section(
                (layout.within().isEmpty()
                                ? "Between-subjects"
                                : layout.between().isEmpty() ? "Repeated-measures" : "Mixed")
                        + " ANOVA, type III" + n(),
                grid);
    }

    private void sphericity() {
        TextTable grid =
                new TextTable(List.of("effect"), "Mauchly's W", "p", "uncorrected p", "GG ε", "GG p", "HF ε", "HF p");
        for (Effect effect : analysis.anova()) {
            effect.sphericity()
                    .ifPresent(test -> grid.add(
                            List.of(effect.name()),
                            or(test.mauchlyW(), Apa::proportion),
                            or(test.mauchlyP(), Apa::pValue),
                            Apa.pValue(effect.p()),
                            Apa.statistic(test.ggEpsilon()),
                            Apa.pValue(test.ggP()),
                            or(test.hfEpsilon(), Apa::statistic),
                            or(test.hfP(), Apa::pValue)));
        }
        section("Sphericity, with the Greenhouse-Geisser and Huynh-Feldt corrections", grid);
    }

    private void normalScores(NormalScores scores) {
        ofRanks("ANOVA of normal scores", scores.effects());
        section(
                "On the normal scores",
                scores.effects().stream()
                        .filter(Apa::isCorrected)
                        .map(effect -> "Sphericity is in doubt for " + effect.name()
                                + "; after the Greenhouse-Geisser correction, " + Apa.p(Apa.reportedP(effect)) + ".")
                        .toList());
        scores.factors().stream()
                .filter(factor -> factor.pairs().size() > 1)
                .forEach(factor ->
                        tTests(factor.factor() + ", normal scores over the other factors: ", factor, Apa::statistic));
    }

    private void ofRanks(String title, List<Effect> effects) {
        TextTable grid = new TextTable(List.of("effect"), "df", "F", "p", "partial η²");
        effects.forEach(effect -> grid.add(
                List.of(effect.name()),
                effect.df1() + ", " + effect.df2(),
                Apa.statistic(effect.f()),
                Apa.pValue(effect.p()),
                Apa.proportion(effect.etaSqPartial())));
        section(title + n(), grid);
    }

    private void factor(FactorTests factor) {
        boolean within = factor.within();
        String name = factor.factor() + (analysis.factors().size() > 1 ? ", over the other factors: " : ": ");
        factor.omnibus()
                .ifPresent(test -> section(
                        name + (within ? "Friedman" : "Kruskal-Wallis") + " test" + n(), List.of(Apa.omnibus(test))));
        tTests(name, factor, this::value);
        TextTable ranks = new TextTable(
                List.of("pair", "method"),
                within ? "n not tied" : "n",
                within ? "V" : "U",
                "z",
                "p",
                "Holm p",
                "rank-biserial r");
        for (Pair pair : factor.pairs()) {
            pair.rank()
                    .ifPresent(test -> ranks.add(
                            List.of(pair.a() + " - " + pair.b(), test.method()),
                            String.valueOf(test.n()),
                            Apa.df(test.statistic()),
                            Apa.statistic(test.z()),
                            Apa.pValue(test.p()),
                            Apa.pValue(test.pHolm()),
                            Apa.proportion(test.rankBiserial())));
        }

        section(name + (within ? "Wilcoxon signed-rank tests" : "Mann-Whitney tests") + n(), ranks);
    }

    private void tTests(String name, FactorTests factor, Function<Double, String> format) {
        boolean within = factor.within();
        TextTable means = new TextTable(
                List.of("pair"),
                "difference",
                "95% CI",
                "t",
                "df",
                "p",
                "Holm p",
                within ? "Cohen's dz" : "Hedges' g",
                within ? "Shapiro-Wilk p" : "");
        for (Pair pair : factor.pairs()) {
            pair.t()
                    .ifPresent(test -> means.add(
                            List.of(pair.a() + " - " + pair.b()),
                            format.apply(test.difference()),
                            "[" + format.apply(test.ciLow()) + ", " + format.apply(test.ciHigh()) + "]",
                            Apa.statistic(test.t()),
                            Apa.df(test.df()),
                            Apa.pValue(test.p()),
                            Apa.pValue(test.pHolm()),
                            Apa.statistic(test.effectSize()),
                            within ? normality(pair.shapiroOfDifferences()) : ""));
        }
        section(name + (within ? "paired t-tests" : "Welch t-tests") + n(), means);
    }

    private void section(String title, TextTable grid) {
        if (!grid.isEmpty()) {
            lines.addAll(List.of("", title + mark));
            lines.addAll(grid.lines());
        }
    }

    private void section(String title, List<String> sentences) {
        if (!sentences.isEmpty()) {
            lines.addAll(List.of("", title + mark));
            sentences.forEach(sentence -> lines.add("  " + sentence));
        }
    }

    private String n() {
        return " (n = " + analysis.participants() + ")";
    }

    private String value(double value) {
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }

    private String interval(double low, double high) {
        return "[" + value(low) + ", " + value(high) + "]";
    }

    private static String normality(Optional<Normality> test) {
        return test.map(found -> Apa.pValue(found.p())).orElse(NONE);
    }

    private static String or(OptionalDouble value, Function<Double, String> format) {
        return value.isPresent() ? format.apply(value.getAsDouble()) : NONE;
    }
}
