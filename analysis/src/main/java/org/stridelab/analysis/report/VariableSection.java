package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Attrition;
import org.stridelab.analysis.cohort.Comparison;
import org.stridelab.analysis.cohort.HandChoices;
import org.stridelab.analysis.cohort.Part;
import org.stridelab.analysis.cohort.Reading;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.analysis.cohort.WorstRank;
import org.stridelab.analysis.plots.ConditionPlot;
import org.stridelab.analysis.plots.Imprint;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.OrderEffects;

/** The results of one measure or score. */
final class VariableSection {

    private final Sample sample;
    private final Variable variable;
    private final List<Attrition> attrition;
    private final Mentions mentions;
    private final Comparison comparison;
    private final Analysis analysis;
    private final List<String> marks;
    private final List<Block> blocks = new ArrayList<>();

    VariableSection(Variable variable, List<Attrition> attrition, Mentions mentions) {
        sample = variable.basis().part().sample();
        this.variable = variable;
        this.attrition = attrition;
        this.mentions = mentions;
        comparison = Comparison.of(sample, variable);
        analysis = comparison.analysis();
        marks = Stream.concat(sample.marks().stream(), variable.marks().stream())
                .toList();
    }

    List<Block> blocks() {
        blocks.add(new Block.Remark(variable.name().meaning() + averaging()));
        variable.basis().rescored().forEach(sentence -> blocks.add(new Block.Warning(sentence)));
        addParts();
        List<String> absent = comparison.factors().absentLevels();
        if (!absent.isEmpty()) {
            blocks.add(new Block.Warning("There is no value for " + Words.list(absent)
                    + ", so the comparison is made without " + (absent.size() == 1 ? "it." : "them.")));
        }
        boolean varied = !analysis.cells().isEmpty() && !comparison.isConstant();
        if (varied) {
            addPlot();
        }
        addSentences();
        addUnfinished();
        if (varied) {
            blocks.add(new Block.Heading("Descriptives and tests"));
            blocks.addAll(TestTables.of(analysis, sample));
            addOrderCheck();
            blocks.addAll(new Trends(sample, comparison, marks).blocks());
            AnalyzeLine.of(variable, analysis.layout()).ifPresent(blocks::add);
        }
        return blocks;
    }

    private void addParts() {
        List<Part> parts = variable.basis().parts();
        if (parts.size() > 1) {
            blocks.add(new Block.Warning("Not all values are the same measure, so each of these " + parts.size()
                    + " parts has its own section. This one is for: "
                    + variable.basis().part().setUp().words() + "."));
            blocks.add(new Block.Table(
                    "Kept apart",
                    List.of("Part", "In the downloads", "Protocol version", "Who"),
                    4,
                    parts.stream()
                            .map(part -> Block.Row.of(
                                    Words.capitalised(part.setUp().words()),
                                    String.join(", ", part.labels()),
                                    Words.list(part.versions()),
                                    mentions.inWords(List.copyOf(part.participants()))))
                            .toList()));
        }
    }

    private String averaging() {
        long cells = variable.readings().stream()
                .map(reading -> List.of(reading.participant(), reading.levels()))
                .distinct()
                .count();
        return cells < variable.readings().size()
                ? " Each participant's values" + (variable.kind().perCondition() ? " in a condition" : "")
                        + " are averaged first."
                : "";
    }

    private void addPlot() {
        Variable.Name name = variable.name();
        String svg = ConditionPlot.of(
                analysis, sample::placeOf, name.axis(), new Imprint(name.title() + " by condition", marks));
        blocks.add(new Block.Figure(
                List.of(new Block.Plot(name.id(), svg, mentions.dots(ConditionPlot.dotsOf(analysis)))),
                "Dots are participants" + (analysis.layout().within().isEmpty() ? "" : ", each joined by a line")
                        + ". Beside them is the mean with its 95% confidence interval. N = " + analysis.participants()
                        + "."));
    }

    private void addSentences() {
        Findings findings = new Findings(analysis, variable.name(), sample);
        int lacking = comparison.leftOut().size() - sample.outside().size();
        String leftOut = (variable.origin().measure().isPresent() ? HandChoices.caveat(sample) : "")
                + (lacking == 0 ? "" : " The analysis left out " + Words.count(lacking, "participant") + ".");
        if (lacking > analysis.participants() && !analysis.cells().isEmpty()) {
            blocks.add(new Block.Warning("Most participants are left out of this analysis; the reasons are below."));
        }
        if (analysis.cells().isEmpty()) {
            addNotes();
        } else if (comparison.isConstant()) {
            blocks.add(Block.Sentence.of("Result", marks, findings.constant() + leftOut));
        } else {
            Block means = Block.Sentence.of("By means", marks, findings.byMeans() + leftOut);
            Block ranks = Block.Sentence.of("By ranks", marks, findings.byRanks() + leftOut);
            blocks.addAll(variable.kind().ordinal() ? List.of(ranks, means) : List.of(means, ranks));
            if (!analysis.layout().factors().isEmpty()) {
                addNotes();
                findings.doubtAboutNormality().ifPresent(doubt -> blocks.add(new Block.Remark(doubt)));
            }
        }
    }

    private void addNotes() {
        if (!analysis.notes().isEmpty()) {
            blocks.add(new Block.Warning(String.join(" ", analysis.notes())));
        }
    }

    private void addUnfinished() {
        boolean nobody = comparison.leftOut().isEmpty() && attrition.stream().allMatch(Attrition::isNone);
        if (nobody) {
            blocks.add(new Block.Remark(
                    "Nobody was left out. No condition had a time-out, a stop or a lap that was set aside."));
            return;
        }
        blocks.add(new Block.Heading("Who did not finish"));
        if (!attrition.stream().allMatch(Attrition::isNone)) {
            blocks.add(
                    new Block.Remark("Leaving out those who did not finish favours the condition that defeated them."));
        }
        blocks.add(Flow.attritionTable(sample, attrition));
        Variable.Worst worst = variable.kind().worst();
        if (worst == Variable.Worst.HIGHEST || worst == Variable.Worst.UNKNOWN) {
            addWorstRank(true);
        }
        if (worst == Variable.Worst.LOWEST || worst == Variable.Worst.UNKNOWN) {
            addWorstRank(false);
        }
        if (!comparison.leftOut().isEmpty()) {
            blocks.add(mentions.reasons("Left out of the plot, the means and their tests", comparison.leftOut()));
        }
    }

    private void addWorstRank(boolean highest) {
        WorstRank.of(sample, variable, highest)
                .filter(ranked -> !ranked.analysis().layout().factors().isEmpty())
                .ifPresent(ranked -> blocks.add(Block.Sentence.of(
                        "With the unfinished as worst",
                        marks,
                        "In a worst-rank analysis, " + Words.count(ranked.defeated(), "participant")
                                + " who timed out, stopped for sickness or withdrew "
                                + (ranked.defeated() == 1 ? "was" : "were") + " given the "
                                + (highest ? "highest " : "lowest ")
                                + variable.name().words() + " in that condition. "
                                + (ranked.analysis().layout().factors().size() > 1
                                        ? "Each factor was tested alone, on means over the others, since such ranks cannot be aligned. "
                                        : "")
                                + new Findings(ranked.analysis(), variable.name(), sample).rankTestsAlone())));
    }

    private void addOrderCheck() {
        if (analysis.layout().within().isEmpty()) {
            return;
        }
        List<OrderEffects.Placed> placed = new ArrayList<>();
        for (Reading reading : comparison.readings()) {
            placed.add(new OrderEffects.Placed(comparison.factors().observe(reading), reading.position()));
        }
        OrderEffects order = OrderEffects.of(placed);
        blocks.add(new Block.Heading("Order effects"));
        String text = String.join(" ", order.sentences());
        blocks.add(order.test().isPresent() ? Block.Sentence.of("Order check", marks, text) : new Block.Remark(text));
    }
}
