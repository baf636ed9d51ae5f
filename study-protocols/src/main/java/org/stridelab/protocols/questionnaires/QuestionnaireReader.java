package org.stridelab.protocols.questionnaires;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;

/** Reads the "questionnaires" of a study file. */
public final class QuestionnaireReader {
    static final int MOST_ITEMS = 100;
    static final int LONGEST_TEXT = 500;
    static final int LONGEST_LABEL = 120;
    static final int LONGEST_TITLE = 120;
    static final int LONGEST_INSTRUCTIONS = 4000;

    private static final int MOST_QUESTIONNAIRES = 30;
    private static final int MOST_CHOICES = 50;
    private static final double LARGEST = 1e9;
    private static final List<String> TAKEN_IDS =
            List.of(Instruments.RANKING, Instruments.DEBRIEF, Instruments.INSTRUCTIONS);

    private QuestionnaireReader() {}

    /** By id. One that has a built-in instrument's id is that instrument in other words. */
    public static Map<String, Questionnaire> read(JsonField list) {
        Map<String, Questionnaire> own = new LinkedHashMap<>();
        for (JsonField entry : list.items(0, MOST_QUESTIONNAIRES)) {
            if (!entry.isObject()) {
                entry.expectObject();
                continue;
            }
            String id = name(entry.get("id"));
            if (own.containsKey(id) || TAKEN_IDS.contains(id)) {
                entry.get("id").reject(Wording.quote(id) + " is taken by another questionnaire or step");
            }
            Questionnaire read = Instruments.find(id)
                    .map(builtIn -> Rewording.of(builtIn, entry))
                    .orElseGet(() -> whole(entry, id));
            if (!id.isEmpty()) {
                own.put(id, read);
            }
        }
        return own;
    }

    /** What the items say of "private", where they say it, by "questionnaire.item". */
    public static Map<String, Boolean> statedPrivacy(JsonField list) {
        Map<String, Boolean> stated = new LinkedHashMap<>();
        for (JsonField entry :
                list.problems().count() == 0 ? list.items(0, MOST_QUESTIONNAIRES) : List.<JsonField>of()) {
            for (JsonField item : entry.get("items").items(0, MOST_ITEMS)) {
                if (item.get("private").isPresent()) {
                    stated.put(
                            name(entry.get("id")) + "." + name(item.get("id")),
                            item.get("private").flagOr(true));
                }
            }
        }
        return stated;
    }

    static Questionnaire whole(JsonField entry, String id) {
        entry.expectObject("id", "title", "instructions", "items", "scores");
        Map<String, Item> items = new LinkedHashMap<>();
        for (JsonField field : entry.get("items").items(1, MOST_ITEMS)) {
            item(field).ifPresent(item -> {
                if (items.putIfAbsent(item.id(), item) != null && !item.id().isEmpty()) {
                    field.get("id").reject("another item is already named " + Wording.quote(item.id()));
                }
            });
        }
        return new Questionnaire(
                id,
                entry.get("title").textOr("Questions", LONGEST_TITLE),
                entry.get("instructions").textOr("", LONGEST_INSTRUCTIONS),
                List.copyOf(items.values()),
                scores(entry.get("scores"), items.values()));
    }

    static List<String> labels(JsonField list, int points) {
        List<String> labels = list.items(0, Item.MOST_POINTS).stream()
                .map(label -> label.textOr("", LONGEST_LABEL))
                .toList();
        if (!labels.isEmpty() && labels.size() != 2 && labels.size() != points) {
            list.reject("must be two labels for the ends, or one for each of the " + points + " points");
        }
        return labels;
    }

    static List<String> choices(JsonField list) {
        List<String> choices = new ArrayList<>();
        for (JsonField field : list.items(2, MOST_CHOICES)) {
            String choice = Table.trim(field.text(LONGEST_LABEL));
            if (choice.contains("\n")) {
                field.reject("must be one line");
            } else if (!choice.isEmpty() && choices.contains(choice)) {
                field.reject(Wording.quote(choice) + " is a choice twice");
            }
            choices.add(choice);
        }
        return choices;
    }

    private static Optional<Item> item(JsonField field) {
        if (!field.isObject()) {
            field.expectObject();
            return Optional.empty();
        }
        String id = name(field.get("id"));
        String text = field.get("text").text(LONGEST_TEXT);
        boolean optional = field.get("optional").flagOr(false);
        String type = field.get("type").choice(List.of("scale", "choice", "number", "text"));
        if (type.equals("choice")) {
            field.expectObject("id", "type", "text", "optional", "private", "choices");
            return Optional.of(new Item(id, Item.Type.CHOICE, text, 0, 0, 0, choices(field.get("choices")), optional));
        }
        if (type.equals("text")) {
            field.expectObject("id", "type", "text", "optional", "private");
            return Optional.of(new Item(id, Item.Type.TEXT, text, 0, 0, 0, List.of(), optional));
        }
        return type.isEmpty()
                ? Optional.empty()
                : Optional.of(numeric(field, id, text, optional, type.equals("scale")));
    }

    private static Item numeric(JsonField field, String id, String text, boolean optional, boolean scale) {
        if (scale) {
            field.expectObject("id", "type", "text", "optional", "private", "min", "max", "step", "labels");
        } else {
            field.expectObject("id", "type", "text", "optional", "private", "min", "max", "step");
        }
        double min = field.get("min").number(-LARGEST, LARGEST);
        double max = field.get("max").number(-LARGEST, LARGEST);
        double step = field.get("step").numberOr(scale ? 1 : 0, 0.001, LARGEST);
        List<String> labels = List.of();
        if (max <= min) {
            field.get("max").reject("must be above the lowest value, " + Decimals.format(min));
        } else if (scale && Double.isFinite(min + max + step)) {
            int points = Item.points(min, max, step);
            if (!Item.isWhole((max - min) / step)
                    || !Item.isWhole(1000 * min)
                    || !Item.isWhole(1000 * step)
                    || points < 2) {
                field.get("step").reject("must lead from the lowest value to the highest, with at most three decimals");
            } else if (points > Item.MOST_POINTS) {
                field.get("max")
                        .reject("gives a scale of " + points + " points; the limit is " + Item.MOST_POINTS
                                + ". Take larger steps, or ask for a number");
            } else {
                labels = labels(field.get("labels"), points);
            }
        }
        return new Item(id, scale ? Item.Type.SCALE : Item.Type.NUMBER, text, min, max, step, labels, optional);
    }

    private static List<Score> scores(JsonField list, Collection<Item> items) {
        Set<String> taken = items.stream().map(Item::id).collect(Collectors.toCollection(HashSet::new));
        List<String> numbers =
                items.stream().filter(Item::givesNumber).map(Item::id).toList();
        List<String> terms = new ArrayList<>(numbers);
        List<Score> scores = new ArrayList<>();
        for (JsonField entry : list.items(0, 20)) {
            if (!entry.expectObject("name", "of", "items", "reversed", "times", "plus")) {
                continue;
            }
            String name = name(entry.get("name"));
            if (!name.isEmpty() && !taken.add(name)) {
                entry.get("name").reject("an item or another score is already named " + Wording.quote(name));
            }
            List<String> used =
                    among(entry.get("items").items(1, 2 * MOST_ITEMS), terms, "a scale, a number or an earlier score");
            scores.add(new Score(
                    name,
                    !entry.get("of").isPresent()
                            || entry.get("of").choice(List.of("mean", "sum")).equals("mean"),
                    used,
                    among(
                            entry.get("reversed").items(0, MOST_ITEMS),
                            numbers.stream().filter(used::contains).toList(),
                            "an item of this score"),
                    entry.get("times").numberOr(1, -LARGEST, LARGEST),
                    entry.get("plus").numberOr(0, -LARGEST, LARGEST)));
            terms.add(name);
        }
        return scores;
    }

    private static List<String> among(List<JsonField> fields, List<String> known, String what) {
        List<String> names = new ArrayList<>();
        for (JsonField field : fields) {
            String name = field.text(40);
            if (!name.isEmpty() && !known.contains(name)) {
                field.reject(Wording.quote(name) + " is not " + what + "; " + Wording.didYouMean(name, known));
            }
            names.add(name);
        }
        return names;
    }

    private static String name(JsonField field) {
        String name = field.text(40);
        if (!name.isEmpty() && !name.matches("[a-z][a-z0-9_]*")) {
            field.reject(
                    "must start with a letter, and may hold only lower-case letters, digits and _, because it names data");
        }
        return name;
    }
}
