package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;

/**
 * The items whose answers are like contact details: for experimenters only, and in no result or download. This is no part
 * of a session's plan, which is fixed, because a later version's choice holds for the answers that were given before.
 */
public final class PrivateItems {
    private record Key(String questionnaire, String item) {}

    private record Choice(Item item, Optional<Boolean> stated) {}

    /** Newest first. */
    private final Map<Key, List<Choice>> choices = new HashMap<>();

    private final Map<Item, Optional<String>> guesses = new ConcurrentHashMap<>();

    private PrivateItems() {}

    /** Those of a study, from all of its versions, oldest first. */
    public static PrivateItems of(Collection<Study> versions) {
        PrivateItems items = new PrivateItems();
        for (Study version : versions) {
            for (Questionnaire questionnaire : version.ownQuestionnaires()) {
                for (Item item : questionnaire.items()) {
                    items.choices
                            .computeIfAbsent(new Key(questionnaire.id(), item.id()), unused -> new ArrayList<>())
                            .add(0, new Choice(item, version.statedPrivacy(questionnaire.id(), item.id())));
                }
            }
        }
        return items;
    }

    /** Whether the answers to an item are private, which is given as it was asked in any version. */
    public boolean has(String questionnaire, Item item) {
        return why(questionnaire, item).isPresent();
    }

    /** Why an item is private, in words that can follow "because"; empty if it is not. */
    public Optional<String> why(String questionnaire, Item item) {
        List<Choice> newestFirst = choices.getOrDefault(new Key(questionnaire, item.id()), List.of());
        if (newestFirst.isEmpty()) {
            return Optional.empty();
        }
        Choice newest = newestFirst.get(0);
        Optional<String> now = why(questionnaire, newest);
        if (now.isPresent() || (newest.stated().isPresent() && newest.item().type() == item.type())) {
            return now;
        }
        // An id may have passed to another question, which must not lay open the answers to the earlier one.
        return newestFirst.stream()
                .filter(choice -> choice.item().type() == item.type()
                        && choice.item().text().equals(item.text()))
                .findFirst()
                .flatMap(choice -> why(questionnaire, choice));
    }

    /** Whether any version has a private item. */
    public boolean any() {
        return choices.entrySet().stream()
                .anyMatch(versions -> versions.getValue().stream()
                        .anyMatch(choice -> has(versions.getKey().questionnaire(), choice.item())));
    }

    /** A sentence for each item of a study that is private without the study saying so. */
    public static List<String> guessedIn(Study study) {
        PrivateItems items = of(List.of(study));
        List<String> notes = new ArrayList<>();
        for (Questionnaire own : study.ownQuestionnaires()) {
            for (Item item : own.items()) {
                Optional<String> why = items.why(own.id(), item);
                if (why.isPresent() && study.statedPrivacy(own.id(), item.id()).isEmpty()) {
                    notes.add("The item " + item.id() + " of " + own.id() + " is kept private, because " + why.get()
                            + ". Its answers are in no result or download, unless you say that it is not private.");
                }
            }
        }
        return notes;
    }

    /** The questionnaire without its private items, and without the scores that are made from them. */
    public Questionnaire without(Questionnaire whole) {
        Set<String> gone = new HashSet<>();
        whole.items().stream().filter(item -> has(whole.id(), item)).forEach(item -> gone.add(item.id()));
        if (gone.isEmpty()) {
            return whole;
        }
        for (Score score : whole.scores()) {
            if (score.items().stream().anyMatch(gone::contains)) {
                gone.add(score.name());
            }
        }
        return new Questionnaire(
                whole.id(),
                whole.title(),
                whole.instructions(),
                whole.items().stream().filter(item -> !gone.contains(item.id())).toList(),
                whole.scores().stream()
                        .filter(score -> !gone.contains(score.name()))
                        .toList());
    }

    private Optional<String> why(String questionnaire, Choice choice) {
        if (choice.stated().isPresent()) {
            return choice.stated().filter(Boolean::booleanValue).map(unused -> "the study says so");
        }
        return Instruments.find(questionnaire).isPresent()
                ? Optional.empty()
                : guesses.computeIfAbsent(choice.item(), PrivacyGuess::ofItem);
    }
}
