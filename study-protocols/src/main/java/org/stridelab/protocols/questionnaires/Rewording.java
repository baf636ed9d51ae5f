package org.stridelab.protocols.questionnaires;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;

/** Puts a study's words to a built-in instrument. Its items, their ranges and its key stay as they are. */
final class Rewording {
    private Rewording() {}

    static Questionnaire of(Questionnaire builtIn, JsonField entry) {
        entry.expectObject("id", "title", "instructions", "items");
        List<String> ids = builtIn.items().stream().map(Item::id).toList();
        Map<String, JsonField> given = new HashMap<>();
        for (JsonField field : entry.get("items").items(0, QuestionnaireReader.MOST_ITEMS)) {
            if (field.expectObject("id", "text", "labels", "choices", "private")) {
                if (field.get("private").isPresent() && !builtIn.scores().isEmpty()) {
                    field.get("private").reject("does not belong to an item that the instrument's scores need");
                }
                String id = field.get("id").choice(ids);
                if (given.put(id, field) != null && !id.isEmpty()) {
                    field.get("id").reject(Wording.quote(id) + " is worded twice");
                }
            }
        }
        boolean wordless = Instruments.needsWording(builtIn.id());
        List<String> lacking = ids.stream().filter(id -> !given.containsKey(id)).toList();
        if (wordless && !lacking.isEmpty()) {
            entry.get("items").reject("lacks the wording of " + String.join(", ", lacking));
        }
        return new Questionnaire(
                builtIn.id(),
                entry.get("title").textOr(builtIn.title(), QuestionnaireReader.LONGEST_TITLE),
                entry.get("instructions").textOr(builtIn.instructions(), QuestionnaireReader.LONGEST_INSTRUCTIONS),
                builtIn.items().stream()
                        .map(item -> Optional.ofNullable(given.get(item.id()))
                                .map(field -> reworded(item, field, wordless))
                                .orElse(item))
                        .toList(),
                builtIn.scores());
    }

    private static Item reworded(Item item, JsonField field, boolean wordless) {
        boolean choice = item.type() == Item.Type.CHOICE;
        JsonField list = field.get(choice ? "choices" : "labels");
        JsonField other = field.get(choice ? "labels" : "choices");
        if (other.isPresent() || (list.isPresent() && item.options().isEmpty())) {
            (other.isPresent() ? other : list)
                    .reject("does not belong to an item of the type "
                            + item.type().label());
        }
        List<String> labels = item.labels();
        if (list.isPresent() && !item.options().isEmpty()) {
            labels = choice
                    ? QuestionnaireReader.choices(list)
                    : QuestionnaireReader.labels(list, item.options().size());
        }
        if (wordless && labels.isEmpty()) {
            list.reject("needs the labels of the scale's two ends");
        }
        JsonField text = field.get("text");
        return new Item(
                item.id(),
                item.type(),
                wordless
                        ? text.text(QuestionnaireReader.LONGEST_TEXT)
                        : text.textOr(item.text(), QuestionnaireReader.LONGEST_TEXT),
                item.min(),
                item.max(),
                item.step(),
                labels,
                item.optional());
    }
}
