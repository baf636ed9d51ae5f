package org.stridelab.server.designer;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.REVERSED;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCORE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCORES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCORE_NAME;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TERMS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.stridelab.protocols.questionnaires.QuestionnaireFormat;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces a questionnaire's items, and keeps its scores true to them. */
final class ItemScores {
    /**
     * An item from a table.
     *
     * @param reversed empty where the table has no column for that
     * @param score the name of the score that it counts for, if the table says one
     */
    record Imported(ObjectNode item, boolean isNew, Optional<Boolean> reversed, String score) {}

    private final Place items;
    private final Place scores;

    /** By the reference to each item that gives a number. */
    private final Map<String, Imported> numeric = new LinkedHashMap<>();

    private ItemScores(Place items) {
        this.items = items;
        scores = items.parent().get(SCORES);
    }

    /**
     * An item with the id of one that was there is that item, and stays in its scores.
     *
     * @return a sentence on each score
     */
    static List<String> replace(Place items, List<Imported> imported) {
        List<String> before = ItemsForm.numeric(items).map(References::to).toList();
        Map<String, String> identities = new HashMap<>();
        items.entries().forEach(item -> identities.putIfAbsent(item.name(), item.identity()));
        boolean own = items.parent().is(QuestionnaireFormat.QUESTIONNAIRE);
        ArrayNode list = Typed.array();
        for (Imported one : imported) {
            String id = Typed.text(one.item().path(QuestionnaireFormat.ITEM_ID.key()));
            String earlier = one.isNew() ? null : identities.remove(id);
            list.add(one.item()
                    .put(Place.IDENTITY, own ? Objects.requireNonNullElseGet(earlier, Place::newIdentity) : id));
        }
        items.set(list);
        return own ? new ItemScores(items).mend(before, imported) : List.of();
    }

    private List<String> mend(List<String> before, List<Imported> imported) {
        ItemsForm.numeric(items).forEach(item -> numeric.put(References.to(item), imported.get(item.number() - 1)));
        List<String> said = new ArrayList<>();
        for (Place score : scores.entries()) {
            List<String> terms = new ArrayList<>(Typed.texts(score.get(TERMS).value()));
            if (terms.containsAll(before) && !before.isEmpty()) {
                numeric.keySet().stream().filter(item -> !before.contains(item)).forEach(terms::add);
            }
            terms.retainAll(References.targets(score.get(TERMS)).stream()
                    .filter(target -> target.is(SCORE) || numeric.containsKey(References.to(target)))
                    .map(References::to)
                    .toList());
            score.get(TERMS).set(Typed.list(terms.stream()));
            if (terms.isEmpty()) {
                said.add("The score " + score.name() + " has no item left, and is removed.");
                score.remove();
            }
        }
        numeric.keySet().stream()
                .filter(item -> !imported(item).score().isEmpty())
                .collect(Collectors.groupingBy(item -> imported(item).score(), LinkedHashMap::new, Collectors.toList()))
                .forEach(this::put);
        if (numeric.keySet().stream().anyMatch(item -> imported(item).reversed().orElse(false))
                && scores.entries().isEmpty()) {
            put(items.parent().name() + "_total", List.copyOf(numeric.keySet()));
        }
        scores.entries().forEach(score -> said.add(reverse(score)));
        return said;
    }

    private void put(String name, List<String> terms) {
        Place score = scores.named(name)
                .orElseGet(() -> scores.add(SCORE)
                        .get(SCORE_NAME)
                        .set(Typed.unused(name, "_", items))
                        .parent());
        score.get(TERMS).set(Typed.list(terms.stream()));
    }

    private String reverse(Place score) {
        List<String> terms = Typed.texts(score.get(TERMS).value());
        List<String> earlier = Typed.texts(score.get(REVERSED).value());
        List<String> reversed = numeric.keySet().stream()
                .filter(item ->
                        terms.contains(item) && imported(item).reversed().orElse(earlier.contains(item)))
                .toList();
        score.get(REVERSED).set(Typed.list(reversed.stream()));
        UnaryOperator<String> naming = References.naming(score.get(TERMS));
        return "The score " + score.name() + " is of "
                + terms.stream()
                        .map(term -> naming.apply(term) + (reversed.contains(term) ? " (reversed)" : ""))
                        .collect(Collectors.joining(", "))
                + (score.get(QuestionnaireFormat.PLUS).isPresent()
                                || score.get(QuestionnaireFormat.TIMES).isPresent()
                        ? "; check its “Times” and “Plus”."
                        : ".");
    }

    private Imported imported(String reference) {
        return Objects.requireNonNull(numeric.get(reference));
    }
}
