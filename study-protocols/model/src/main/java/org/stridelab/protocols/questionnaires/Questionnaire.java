package org.stridelab.protocols.questionnaires;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.stridelab.protocols.language.Phrase;

/** Items that are asked together, and how they are scored. One without items is a text to read. */
public record Questionnaire(String id, String title, String instructions, List<Item> items, List<Score> scores) {
    public Questionnaire {
        items = List.copyOf(items);
        scores = List.copyOf(scores);
    }

    public Optional<Item> item(String itemId) {
        return items.stream().filter(item -> item.id().equals(itemId)).findFirst();
    }

    public boolean suitsHeadset() {
        return items.stream().allMatch(Item::suitsHeadset);
    }

    /** Each score by name, in order, from stored answers by item. One that lacks an answer is empty, never a guess. */
    public Map<String, OptionalDouble> score(Map<String, String> answers) {
        Map<String, Double> values = new HashMap<>(2 * (items.size() + scores.size()));
        for (Item item : items) {
            String answer = answers.getOrDefault(item.id(), "");
            if (item.givesNumber() && !answer.isEmpty()) {
                values.put(item.id(), Double.parseDouble(answer));
            }
        }
        Map<String, OptionalDouble> results = new LinkedHashMap<>();
        for (Score score : scores) {
            DoubleSummaryStatistics terms = new DoubleSummaryStatistics();
            for (String id : score.items()) {
                double term = values.getOrDefault(id, Double.NaN);
                terms.accept(score.reversed().contains(id) ? mirrored(id, term) : term);
            }
            double sum = terms.getSum();
            double value = score.times() * (score.mean() ? sum / score.items().size() : sum) + score.plus();
            values.put(score.name(), value);
            results.put(score.name(), Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty());
        }
        return results;
    }

    private double mirrored(String id, double value) {
        return item(id).map(item -> item.min() + item.max() - value).orElse(Double.NaN);
    }

    /** Why the answers cannot be handed in yet, by item. A phrase's blank is for the item's answer. */
    public Map<String, Phrase> gaps(Map<String, String> answers) {
        Map<String, Phrase> gaps = new LinkedHashMap<>();
        Set<String> ranks = new HashSet<>();
        for (Item item : items) {
            String answer = answers.getOrDefault(item.id(), "");
            if (answer.isEmpty() && !item.optional()) {
                gaps.put(item.id(), Phrase.UNANSWERED);
            } else if (item.type() == Item.Type.RANK && !ranks.add(answer)) {
                gaps.put(item.id(), Phrase.PLACE_TWICE);
            }
        }
        return gaps;
    }
}
