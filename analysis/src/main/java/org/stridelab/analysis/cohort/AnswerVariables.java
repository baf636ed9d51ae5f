package org.stridelab.analysis.cohort;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.stridelab.analysis.export.AnswerSetUps;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.ScoreRow;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;

/** Questionnaire scores and their changes, rankings, and the numbers that a study's own questionnaires leave unscored. */
public final class AnswerVariables {
    private static final Map<String, String> WHEN = Map.of(
            Timing.BEFORE.label(), " before the study",
            Timing.SESSION_START.label(), " at session start",
            Timing.PRE.label(), " before the trials",
            Timing.DURING.label(), " during the trials",
            Timing.BETWEEN.label(), " between conditions",
            Timing.SESSION_END.label(), " at session end",
            Timing.AFTER.label(), " after the study");

    private static final String TLX = "tlx";

    /** Papers report these beside the total. */
    private static final Map<String, String> TLX_SUBSCALES = Map.of(
            "tlx1",
            "mental demand",
            "tlx2",
            "physical demand",
            "tlx3",
            "temporal demand",
            "tlx4",
            "performance (0 is perfect)",
            "tlx5",
            "effort",
            "tlx6",
            "frustration");

    private final Sample sample;
    private final AnswerSetUps setUps;
    private final Map<List<String>, Boolean> scored = new HashMap<>();
    private final Map<List<Object>, List<AnswerRows.Row>> rows = new LinkedHashMap<>();

    private AnswerVariables(Sample sample) {
        this.sample = sample;
        setUps = new AnswerSetUps(sample.data(), sample.setUps());
    }

    /** By questionnaire; within one, what conditions can differ in comes first. */
    public static List<Variable> of(Sample sample) {
        AnswerVariables variables = new AnswerVariables(sample);
        for (ScoreRow row : ScoreRow.of(sample.data(), variables.setUps)) {
            variables.addScore(row, false);
            variables.addScore(row, true);
        }
        sample.data().forms().forEach(variables::addItems);
        List<Variable> all = variables.rows.values().stream()
                .flatMap(alike -> new AnswerRows(sample, alike).variables().stream())
                .toList();
        List<String> families =
                all.stream().map(one -> one.name().family()).distinct().toList();
        return all.stream()
                .sorted(Comparator.<Variable>comparingInt(
                                one -> families.indexOf(one.name().family()))
                        .thenComparing(one -> !one.kind().perCondition()))
                .toList();
    }

    private void addScore(ScoreRow row, boolean change) {
        rows.computeIfAbsent(List.of(row.measure(), change), unused -> new ArrayList<>())
                .add(new AnswerRows.Row(
                        new Part.Row(row.session(), row.part(), row.counted()),
                        row.occasion(),
                        row.status(),
                        row.inputSource(),
                        change ? row.change() : row.value(),
                        row.value().isEmpty()
                                ? "passed over an item that the score needs"
                                : "answered, but has no baseline to compare with",
                        row.isRescored() ? rescoring(row) : "",
                        () -> describe(row, change)));
    }

    private String rescoring(ScoreRow row) {
        int version = row.session().protocolVersion();
        String own = sample.data().protocol(version).questionnaire(row.instrument()).stream()
                .flatMap(asked -> asked.scores().stream())
                .filter(score -> score.name().equals(row.score()))
                .findFirst()
                .map(score -> "in place of their own (" + score.formula() + ")")
                .orElse("since their own version did not have the score");
        return "For " + Words.quoted(row.score()) + ", answers given under protocol version " + version
                + " were scored by the key of version " + row.keyed().version() + " ("
                + row.keyed().key().orElseThrow().formula() + "), " + own + ".";
    }

    private static AnswerRows.Description describe(ScoreRow row, boolean change) {
        Optional<Score> key = row.keyed().key();
        String source = InstrumentFacts.of(row.instrument())
                .map(InstrumentFacts::citation)
                .orElseGet(() -> "the study's questionnaire " + row.instrument()
                        + key.map(score -> ": " + score.formula()).orElse(""));
        return new AnswerRows.Description(
                new Variable.Name(
                        String.join("-", row.measure()) + (change ? "-change" : ""),
                        familyOf(row.instrument()),
                        (change ? "change in " : "")
                                + InstrumentFacts.wordsOf(row.instrument(), row.score())
                                + WHEN.getOrDefault(row.timing(), ""),
                        "",
                        "From " + source + "."
                                + (change
                                        ? " The score less the baseline of its condition, or else of its session or of the study."
                                        : "")),
                new Variable.Kind(
                        row.occasion().position() > 0,
                        key.filter(score -> score.items().size() == 1).isPresent() || isSickness(row.instrument()),
                        isBaseline(row.timing())
                                ? Variable.Worst.NONE
                                : InstrumentFacts.worstOf(row.instrument(), row.score())),
                Variable.Origin.ofAnswers(
                        ExportTable.SCORES,
                        change ? "change" : "value",
                        Map.of("instrument", row.instrument(), "score", row.score(), "timing", row.timing())));
    }

    private void addItems(CohortData.Form form) {
        Step.Questions questions = form.questions();
        Questionnaire questionnaire = questions.questionnaire();
        boolean subscales = questionnaire.id().equals(TLX);
        if (Instruments.find(questionnaire.id()).isPresent() && !subscales) {
            return;
        }
        boolean ranking = !questions.ranked().isEmpty();
        for (int index = 0; index < questionnaire.items().size(); index++) {
            Item item = questionnaire.items().get(index);
            CohortData.Answer answer = form.answers().get(item.id());
            if (item.givesNumber() && (subscales || !isScored(questionnaire.id(), item))) {
                rows.computeIfAbsent(
                                List.of(questionnaire.id(), ranking ? "" : item.id(), questions.timing()),
                                unused -> new ArrayList<>())
                        .add(new AnswerRows.Row(
                                new Part.Row(form.session(), setUps.partOf(form, item), form.counted()),
                                ranking ? questions.ranked().get(index) : questions.occasion(),
                                form.status(),
                                answer == null ? "" : answer.inputSource(),
                                answer == null || answer.text().isEmpty()
                                        ? OptionalDouble.empty()
                                        : OptionalDouble.of(Double.parseDouble(answer.text())),
                                "passed over the question",
                                "",
                                () -> ranking ? ranking(questions) : item(questions, item)));
            }
        }
    }

    /** By every version that has the item, so that its section has all of its answers or none. */
    private boolean isScored(String instrument, Item item) {
        return scored.computeIfAbsent(
                List.of(instrument, item.id()),
                unused -> sample.data().protocols().stream()
                        .flatMap(study -> study.questionnaire(instrument).stream())
                        .filter(version -> version.item(item.id()).isPresent())
                        .map(version -> version.scores().stream()
                                .anyMatch(score -> score.items().contains(item.id())))
                        .reduce(Boolean::logicalAnd)
                        .orElse(false));
    }

    private static AnswerRows.Description ranking(Step.Questions questions) {
        Questionnaire questionnaire = questions.questionnaire();
        return new AnswerRows.Description(
                new Variable.Name(
                        Instruments.RANKING,
                        questionnaire.title(),
                        "place in ranking",
                        "",
                        "The place, from 1, that a condition got: “" + questionnaire.instructions() + "”"),
                new Variable.Kind(true, true, Variable.Worst.HIGHEST),
                Variable.Origin.ofAnswers(
                        ExportTable.RESPONSES,
                        "",
                        Map.of(
                                "instrument",
                                Instruments.RANKING,
                                "timing",
                                questions.timing().label())));
    }

    private static AnswerRows.Description item(Step.Questions questions, Item item) {
        String instrument = questions.questionnaire().id();
        String timing = questions.timing().label();
        Optional<String> subscale = Optional.ofNullable(instrument.equals(TLX) ? TLX_SUBSCALES.get(item.id()) : null);
        Variable.Worst worst = subscale.isPresent() ? Variable.Worst.HIGHEST : Variable.Worst.UNKNOWN;
        return new AnswerRows.Description(
                new Variable.Name(
                        String.join("-", instrument, item.id(), timing, "item"),
                        familyOf(instrument),
                        subscale.map(name -> "TLX " + name).orElse("answer to " + item.id())
                                + WHEN.getOrDefault(timing, ""),
                        "",
                        "“" + item.text() + "” " + Wording.capitalised(item.allowed()) + "."),
                new Variable.Kind(
                        questions.occasion().position() > 0,
                        item.type() != Item.Type.NUMBER,
                        isBaseline(timing) ? Variable.Worst.NONE : worst),
                Variable.Origin.ofAnswers(
                        ExportTable.RESPONSES,
                        "value",
                        Map.of("instrument", instrument, "item", item.id(), "timing", timing)));
    }

    /** Sickness scores pile up at zero, so they are usually tested by rank. */
    private static boolean isSickness(String instrument) {
        return List.of("ssq", "vrsq", Instruments.FMS).contains(instrument);
    }

    private static boolean isBaseline(String timing) {
        return timing.equals(Timing.BEFORE.label()) || timing.equals(Timing.SESSION_START.label());
    }

    private static String familyOf(String instrument) {
        return instrument.equals("parkour")
                ? "Ratings of the course"
                : Instruments.find(instrument).isPresent()
                        ? instrument.toUpperCase(Locale.ROOT)
                        : "Questionnaire " + instrument;
    }
}
