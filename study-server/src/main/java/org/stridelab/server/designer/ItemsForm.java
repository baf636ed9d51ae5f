package org.stridelab.server.designer;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.CHOICES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.LABELS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MAX;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.MIN;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.NUMBER;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.PRIVATE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTION;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTIONNAIRE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.REVERSED;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCALE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.STEP;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TERMS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TEXT;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.protocols.questionnaires.Item;

/** The items and scores of one questionnaire. */
record ItemsForm(PartForm parts, Place items, Place scores) {
    void addTo(Group group) {
        if (items.parent().is(QUESTIONNAIRE)) {
            group.with(parts.list(items, this::item, kind -> addItem(items, kind)))
                    .with(parts.list(scores, this::score, this::addScore));
        } else {
            group.with(parts.list(items, this::item, items::add));
        }
    }

    /** A new scale is like the last one, as most questionnaires have one kind throughout. */
    static Place addItem(Place items, Part kind) {
        Optional<Place> last =
                items.entries().stream().filter(other -> other.is(SCALE)).reduce((earlier, later) -> later);
        Place item = items.add(kind, "q" + (items.value().size() + 1), "_");
        if (kind.equals(SCALE)) {
            item.get(MIN).set(Typed.number("1"));
            item.get(MAX).set(Typed.number("7"));
            last.ifPresent(model -> item.copy(model, MIN, MAX, STEP, LABELS));
        }
        return item;
    }

    private Group item(Place item) {
        Group group = parts.entry(item);
        if (item.is(NUMBER)) {
            group.control(STEP).orElse("any");
        } else if (item.is(TEXT)) {
            group.help("Typing needs a browser, so this questionnaire cannot be asked in the headset.");
        }
        if (item.part().field(PRIVATE.key()).isPresent()) {
            // While the file says nothing, the list shows what is guessed.
            Optional<String> guess = guess(item);
            group.control(PRIVATE)
                    .offering(List.of(new Option("true", "Private"), new Option("false", "Exported")))
                    .blankMeans(guess.isPresent() ? "Private, by a guess" : "Exported, by default")
                    .help(guess.map(why -> Wording.capitalised(why) + ". ").orElse("") + PRIVATE.help());
        }
        return group;
    }

    private static Optional<String> guess(Place item) {
        double min = item.get(MIN).value().asDouble(0);
        double max = item.get(MAX).value().asDouble(0);
        List<String> choices = Typed.texts(item.get(CHOICES).value());
        return Labelled.find(Item.Type.values(), item.part().tagValue())
                .map(type -> new Item(item.name(), type, item.get(QUESTION).text(), min, max, 0, choices, false))
                .flatMap(PrivacyGuess::ofItem);
    }

    private Group score(Place score) {
        Group group = parts.entry(score);
        group.control(TERMS)
                .offering(
                        Stream.concat(numeric(items), scores.entries().stream().limit(score.number() - 1L))
                                .map(Controls::option)
                                .toList());
        group.control(REVERSED).offering(numeric(items).map(Controls::option).toList());
        return group;
    }

    private Place addScore(Part kind) {
        Place score = scores.add(kind, items.parent().name() + "_total", "");
        score.get(TERMS).set(Typed.list(numeric(items).map(References::to)));
        return score;
    }

    static Stream<Place> numeric(Place items) {
        return items.entries().stream().filter(item -> item.is(SCALE) || item.is(NUMBER));
    }
}
