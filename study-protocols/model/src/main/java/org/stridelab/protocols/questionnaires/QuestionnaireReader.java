package org.stridelab.protocols.questionnaires;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.EXPECTED_CHOICE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.EXPECTED_NUMBER;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.INSTRUCTIONS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.ITEMS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.LABELS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MAX;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MIN;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.NUMBER;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.OF;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.OPTIONAL;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.PLUS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.PRIVATE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTION;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.REVERSED;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCALE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCORES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.STEP;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TERMS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TIMES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TITLE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Values;

/** Makes questionnaires of what a study file states, and checks that their items and scores fit together. */
public final class QuestionnaireReader {
    private static final List<String> TAKEN_IDS =
            List.of(Instruments.RANKING, Instruments.DEBRIEF, Instruments.INSTRUCTIONS);

    private QuestionnaireReader() {}

    /** By id. One that has a built-in instrument's id is that instrument in other words. */
    public static Map<String, Questionnaire> read(List<Values> entries) {
        Map<String, Questionnaire> own = new LinkedHashMap<>();
        for (Values entry : entries) {
            if (TAKEN_IDS.contains(entry.name())) {
                entry.atName().reject(Wording.quote(entry.name()) + " is taken by a step");
            }
            own.put(
                    entry.name(),
                    Instruments.find(entry.name())
                            .map(builtIn -> Rewording.of(builtIn, entry))
                            .orElseGet(() -> whole(entry)));
        }
        own.remove("");
        return own;
    }

    /** What the items say of "private", where they say it, by "questionnaire.item". */
    public static Map<String, Boolean> statedPrivacy(List<Values> entries) {
        Map<String, Boolean> stated = new LinkedHashMap<>();
        for (Values entry : entries) {
            for (Values item : entry.get(ITEMS)) {
                item.find(PRIVATE).ifPresent(hidden -> stated.put(entry.name() + "." + item.name(), hidden));
            }
        }
        return stated;
    }

    /** The right answers to the attention items, as they would be stored, by "questionnaire.item". */
    public static Map<String, String> expectedAnswers(List<Values> entries) {
        Map<String, String> expected = new LinkedHashMap<>();
        for (Values entry : entries) {
            for (Values item : entry.get(ITEMS)) {
                expectedOf(item).ifPresent(answer -> expected.put(entry.name() + "." + item.name(), answer));
            }
        }
        return expected;
    }

    private static Optional<String> expectedOf(Values item) {
        if (item.is(CHOICE)) {
            return item.find(EXPECTED_CHOICE);
        }
        return item.is(SCALE) || item.is(NUMBER)
                ? item.find(EXPECTED_NUMBER).filter(Double::isFinite).map(Decimals::format)
                : Optional.empty();
    }

    private static Item checkedItem(Values stated) {
        Item item = item(stated);
        // A range that was refused has no numbers.
        if (Double.isFinite(item.min() + item.max() + item.step())
                && expectedOf(stated)
                        .filter(answer -> item.accept(answer).isEmpty())
                        .isPresent()) {
            (stated.is(CHOICE) ? stated.at(EXPECTED_CHOICE) : stated.at(EXPECTED_NUMBER))
                    .reject("must be " + item.allowed());
        }
        return item;
    }

    static Questionnaire whole(Values entry) {
        List<Item> items =
                entry.get(ITEMS).stream().map(QuestionnaireReader::checkedItem).toList();
        return new Questionnaire(
                entry.name(), entry.get(TITLE), entry.get(INSTRUCTIONS), items, scores(entry.get(SCORES), items));
    }

    static List<String> labels(Values scale, int points) {
        List<String> labels = scale.get(LABELS);
        if (!labels.isEmpty() && labels.size() != 2 && labels.size() != points) {
            scale.at(LABELS).reject("must be two labels for the ends, or one for each of the " + points + " points");
        }
        return labels;
    }

    private static Item item(Values item) {
        double min = item.find(MIN).orElse(0.0);
        double max = item.find(MAX).orElse(0.0);
        double step = item.find(STEP).orElse(0.0);
        List<String> labels = item.find(CHOICES).orElse(List.of());
        if ((item.is(SCALE) || item.is(NUMBER)) && max <= min) {
            item.at(MAX).reject("must be above the lowest value, " + Decimals.format(min));
        } else if (item.is(SCALE) && Double.isFinite(min + max + step)) {
            int points = Item.points(min, max, step);
            if (!Item.isWhole((max - min) / step)
                    || !Item.isWhole(1000 * min)
                    || !Item.isWhole(1000 * step)
                    || points < 2) {
                item.at(STEP).reject("must lead from the lowest value to the highest, with at most three decimals");
            } else if (points > Item.MAX_POINTS) {
                item.at(MAX)
                        .reject("gives a scale of " + points + " points; the limit is " + Item.MAX_POINTS
                                + ". Take larger steps, or ask for a number");
            } else {
                labels = labels(item, points);
            }
        }
        Item.Type type =
                Labelled.find(Item.Type.values(), item.part().tagValue()).orElseThrow();
        return new Item(item.name(), type, item.get(QUESTION), min, max, step, labels, item.get(OPTIONAL));
    }

    private static List<Score> scores(List<Values> entries, List<Item> items) {
        List<String> numbers =
                items.stream().filter(Item::givesNumber).map(Item::id).toList();
        List<String> terms = new ArrayList<>(numbers);
        List<Score> scores = new ArrayList<>();
        for (Values entry : entries) {
            String name = entry.name();
            if (!name.isEmpty() && items.stream().anyMatch(item -> item.id().equals(name))) {
                entry.atName().reject("an item is already named " + Wording.quote(name));
            }
            List<String> used = among(entry, TERMS, terms, "a scale, a number or an earlier score");
            List<String> reversed = among(
                    entry, REVERSED, numbers.stream().filter(used::contains).toList(), "an item of this score");
            scores.add(
                    new Score(name, entry.get(OF).equals("mean"), used, reversed, entry.get(TIMES), entry.get(PLUS)));
            terms.add(name);
        }
        return scores;
    }

    private static List<String> among(Values score, Field<List<String>> field, List<String> known, String what) {
        List<String> names = score.get(field);
        if (!names.isEmpty()) {
            score.at(field).items(0, names.size()).forEach(name -> name.known(known, what, 60));
        }
        return names;
    }
}
