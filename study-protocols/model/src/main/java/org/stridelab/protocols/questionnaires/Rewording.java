package org.stridelab.protocols.questionnaires;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.INSTRUCTIONS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.ITEMS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.LABELS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.PRIVATE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTION;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TITLE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.format.Entries;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.format.Values;

/** A study's words for a built-in instrument. Its items, their ranges and its key stay as they are. */
public final class Rewording {
    private Rewording() {}

    /** Its fields are those of a questionnaire's words, with the built-in words as their fallbacks. */
    public static Part formatOf(Questionnaire builtIn) {
        boolean wordless = Instruments.needsWording(builtIn.id());
        Part wording = Part.withId(builtIn.id(), "wording");
        wording.has(TITLE.orElse(builtIn.title()));
        wording.has(INSTRUCTIONS.orElse(builtIn.instructions()));
        List<Part> items =
                builtIn.items().stream().map(item -> formatOf(item, builtIn)).toList();
        wording.has(
                Field.of(ITEMS.key(), ITEMS.label(), new Entries("item", 0, QuestionnaireFormat.MAX_ITEMS, items))
                        .orElse(List.of())
                        .help(
                                wordless
                                        ? "This instrument ships as a key only. Give each item's text and the labels of its two ends, in the direction of the original."
                                        : "Its scales and its scoring stay as they are. What you leave blank keeps the built-in words."));
        return wording;
    }

    private static Part formatOf(Item item, Questionnaire builtIn) {
        boolean wordless = Instruments.needsWording(builtIn.id());
        Part wording = Part.withId(item.id(), "item");
        wording.has(
                wordless ? QUESTION.help("In the original it is " + item.text() + ".") : QUESTION.orElse(item.text()));
        if (item.type() == Item.Type.CHOICE) {
            wording.has(CHOICES.orElse(item.labels()));
        } else if (item.type() == Item.Type.SCALE) {
            wording.has(LABELS.orElse(item.labels())
                    .help("For " + Decimals.format(item.min()) + " and " + Decimals.format(item.max())
                            + ", or for every point."));
        }
        // A score needs all of its items.
        if (builtIn.scores().isEmpty()) {
            wording.has(PRIVATE);
        }
        return wording;
    }

    static Questionnaire of(Questionnaire builtIn, Values entry) {
        Map<String, Values> given = new HashMap<>();
        entry.get(ITEMS).forEach(item -> given.put(item.name(), item));
        boolean wordless = Instruments.needsWording(builtIn.id());
        List<String> lacking = builtIn.items().stream()
                .map(Item::id)
                .filter(id -> !given.containsKey(id))
                .toList();
        if (wordless && !lacking.isEmpty()) {
            entry.at(ITEMS).reject("lacks the wording of " + String.join(", ", lacking));
        }
        List<Item> items = new ArrayList<>(builtIn.items());
        items.replaceAll(item -> given.containsKey(item.id()) ? reworded(item, given.get(item.id()), wordless) : item);
        return new Questionnaire(builtIn.id(), entry.get(TITLE), entry.get(INSTRUCTIONS), items, builtIn.scores());
    }

    private static Item reworded(Item item, Values words, boolean wordless) {
        List<String> labels = item.type() == Item.Type.SCALE
                ? QuestionnaireReader.labels(words, item.options().size())
                : words.find(CHOICES).orElse(item.labels());
        if (wordless && labels.isEmpty()) {
            words.at(LABELS).reject("needs the labels of the scale's two ends");
        }
        return new Item(
                item.id(),
                item.type(),
                words.get(QUESTION),
                item.min(),
                item.max(),
                item.step(),
                labels,
                item.optional());
    }
}
