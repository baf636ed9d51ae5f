package org.stridelab.analysis.export;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stridelab.analysis.scoring.SicknessSeries;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;

/** The codebook's rows on what one version of a study asks, and how that is scored. */
record QuestionCodes(RowWriter out, int version, PrivateItems privateItems) {
    private static final String OVER =
            " of the sickness ratings in all of a condition's attempts in a session, practice included";
    /** The keys of the scores that are made of the ratings in trials. */
    static final Map<String, String> SERIES = Collections.unmodifiableMap(
            new TreeMap<>(Map.of(SicknessSeries.MEAN, "mean" + OVER, SicknessSeries.PEAK, "highest" + OVER)));

    void write(Study study) {
        asked(study).stream().map(privateItems::without).forEach(this::write);
        if (study.trials().anyMatch(Step.Trial::ratesSickness)) {
            SERIES.forEach((score, key) -> row("keys", Instruments.FMS + "." + score, key, ""));
        }
    }

    static Collection<Questionnaire> asked(Study study) {
        Map<String, Questionnaire> asked = new LinkedHashMap<>();
        study.questions()
                .map(Step.Questions::questionnaire)
                .filter(form -> !form.items().isEmpty())
                .forEach(form -> asked.putIfAbsent(form.id(), form));
        if (study.trials().anyMatch(Step.Trial::ratesSickness)) {
            asked.putIfAbsent(
                    Instruments.FMS, study.questionnaire(Instruments.FMS).orElseThrow());
        }
        return asked.values();
    }

    private void write(Questionnaire questionnaire) {
        String id = questionnaire.id();
        row("instruments", id, (questionnaire.title() + "\n" + questionnaire.instructions()).strip(), "");
        for (Item item : questionnaire.items()) {
            // A rank's own text differs with the participant's order.
            String text = item.type() == Item.Type.RANK
                    ? "The place given to the condition at position "
                            + item.id().replaceAll("\\D", "") + " of the participant's order."
                    : item.text();
            row("items", id + "." + item.id(), text, valuesOf(item));
        }
        questionnaire.scores().forEach(score -> row("keys", id + "." + score.name(), score.formula(), ""));
    }

    static String valuesOf(Item item) {
        Map<String, Object> values = new TreeMap<>();
        values.put("type", item.type().label());
        values.put("optional", item.optional());
        if (item.givesNumber()) {
            values.put("min", plain(item.min()));
            values.put("max", plain(item.max()));
        }
        if (item.step() > 0) {
            values.put("step", plain(item.step()));
        }
        if (!item.labels().isEmpty()) {
            values.put(item.type() == Item.Type.CHOICE ? "choices" : "labels", item.labels());
        }
        return Messages.toText(values);
    }

    private static BigDecimal plain(double value) {
        return new BigDecimal(Decimals.format(value));
    }

    private void row(String table, String name, String description, String values) {
        out.row(List.of(table, name, Integer.toString(version), "", description, values, ""));
    }
}
