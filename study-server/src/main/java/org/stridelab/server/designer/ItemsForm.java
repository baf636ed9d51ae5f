package org.stridelab.server.designer;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The items and scores of one questionnaire. */
final class ItemsForm {
    private static final List<Option> TYPES = List.of(
            new Option("scale", "Scale"),
            new Option("choice", "Choice"),
            new Option("number", "Number"),
            new Option("text", "Text"));
    private static final List<Option> WAYS = List.of(new Option("mean", "mean"), new Option("sum", "sum"));

    private final Place entry;
    private final Place items;
    private final Place scores;

    ItemsForm(Place entry) {
        this.entry = entry;
        items = entry.get("items");
        scores = entry.get("scores");
    }

    /** A point between two bars may have no label. */
    static JsonNode labelsOf(String typed) {
        ArrayNode labels = Typed.list(Stream.empty());
        Stream.of(typed.split("\\|", -1)).map(Table::trim).forEach(labels::add);
        return labels;
    }

    void addOwn(Group questionnaire) {
        Group itemList = new Group(items, Group.Look.PLAIN, "Items");
        items.items().forEach(item -> itemList.with(own(item)));
        Group scoreList = new Group(scores, Group.Look.PLAIN, "Scores");
        scores.items().forEach(score -> scoreList.with(score(score)));
        TYPES.forEach(type -> itemList.with(Action.of(
                "add-" + type.value(),
                items,
                "Add " + type.value() + " item",
                "Add " + type.value() + " item",
                () -> add(type.value()))));
        questionnaire
                .with(itemList)
                .with(scoreList)
                .with(Action.of("add", scores, "Add score", "Add score", this::addScore));
    }

    void addWording(Group questionnaire, Questionnaire builtIn) {
        Group itemList = new Group(items, Group.Look.PLAIN, "Items")
                .help(
                        Instruments.needsWording(builtIn.id())
                                ? "This instrument ships as a key only. Type or import each item's text and the labels of its "
                                        + "two ends, in the direction of the original."
                                : "Its scales and its scoring stay as they are. A blank field keeps the built-in words.");
        items.items()
                .forEach(place -> builtIn.item(place.get("id").text())
                        .ifPresent(item -> itemList.with(worded(place, item, builtIn))));
        List<Option> others = builtIn.items().stream()
                .filter(item -> !names(items, "id").contains(item.id()))
                .map(item -> new Option(item.id(), item.id() + ": " + item.text()))
                .toList();
        if (!others.isEmpty()) {
            itemList.with(Action.pick(
                    "add",
                    items,
                    "Add item",
                    "Another item to word",
                    others,
                    id -> items.add(Trees.template("{}").put("id", id))));
        }
        questionnaire.with(itemList);
    }

    /** A new scale is like the last one, as most questionnaires have one kind throughout. */
    Place add(String type) {
        String id = Typed.unused("q" + (items.items().size() + 1), "_", names(items, "id")::contains);
        ObjectNode item = Trees.template("{}").put("id", id).put("type", type).putNull("text");
        if (type.equals("scale")) {
            JsonNode model = items.items().stream()
                    .filter(other -> other.get("type").text().equals("scale"))
                    .map(Place::value)
                    .reduce(Trees.template("{'min': 1, 'max': 7}"), (earlier, later) -> later);
            Stream.of("min", "max", "step", "labels")
                    .filter(model::has)
                    .forEach(key -> item.set(key, model.get(key).deepCopy()));
        }
        return items.add(item);
    }

    private Group own(Place item) {
        String type = item.get("type").text();
        String name = "item " + item.get("id").text() + " in " + entry.get("id").text();
        Group group = new Group(
                        item,
                        Group.Look.ENTRY,
                        Typed.capitalised(type) + " item " + item.get("id").text())
                .entry(type, name)
                .withTools(Action.forEntry(item, name))
                .with(
                        Field.line(item.get("text"), "Question"),
                        Field.line(item.get("id"), "Item id").mentionedIn(this::terms));
        if (type.equals("scale") || type.equals("number")) {
            group.with(
                    Field.number(item.get("min"), "Lowest", ""),
                    Field.number(item.get("max"), "Highest", ""),
                    Field.number(item.get("step"), "Step", "").orElse(type.equals("scale") ? "1" : "any"));
        }
        if (type.equals("scale")) {
            group.with(labels(item).help("The two ends, or every point, with | between them."));
        } else if (type.equals("choice")) {
            group.with(Field.lines(item.get("choices"), "Choices").help("One on each line."));
        } else if (type.equals("text")) {
            group.help("Typing needs a browser, so this questionnaire cannot be asked in the headset.");
        }
        return group.with(Field.checkbox(item.get("optional"), "Optional"), privacy(item, guess(item)));
    }

    /** While the file says nothing, the list shows what is guessed. */
    private static Field privacy(Place item, Optional<String> guess) {
        String guessed = guess.isPresent() ? "Private, by a guess" : "Exported, by default";
        return Field.select(
                        item.get("private"),
                        "Answers",
                        List.of(
                                new Option("", guessed),
                                new Option("true", "Private"),
                                new Option("false", "Exported")),
                        Typed::flag)
                .orElse(guessed)
                .help(guess.map(why -> Typed.capitalised(why) + ". ").orElse("")
                        + "Private answers are in no result or download.");
    }

    private static Optional<String> guess(Place item) {
        return Stream.of(Item.Type.values())
                .filter(type -> type.label().equals(item.get("type").text()))
                .findFirst()
                .map(type -> new Item(
                        item.get("id").text(),
                        type,
                        item.get("text").text(),
                        item.get("min").value().asDouble(0),
                        item.get("max").value().asDouble(0),
                        0,
                        item.get("choices").items().stream().map(Place::text).toList(),
                        false))
                .flatMap(PrivacyGuess::ofItem);
    }

    private Group worded(Place place, Item item, Questionnaire builtIn) {
        boolean wordless = Instruments.needsWording(builtIn.id());
        Group group = new Group(place, Group.Look.ENTRY, item.id() + (wordless ? " (" + item.text() + ")" : ""))
                .entry(item.id(), "item " + item.id())
                .with(Field.line(place.get("text"), "Question").orElse(wordless ? "" : item.text()));
        if (item.type() == Item.Type.CHOICE) {
            group.with(Field.lines(place.get("choices"), "Choices")
                    .orElse(String.join("\n", item.labels()))
                    .help("One on each line."));
        } else if (item.type() == Item.Type.SCALE) {
            group.with(labels(place)
                    .orElse(String.join(" | ", item.labels()))
                    .help("For " + Decimals.format(item.min()) + " and " + Decimals.format(item.max())
                            + ", or for every point, with | between them."));
        }
        return builtIn.scores().isEmpty() ? group.with(privacy(place, Optional.empty())) : group;
    }

    private Group score(Place score) {
        String name =
                "score " + score.get("name").text() + " in " + entry.get("id").text();
        List<String> terms = Stream.concat(
                        numeric().stream(), names(scores, "name").stream().limit(score.number() - 1L))
                .toList();
        Place used = score.get("items");
        List<String> chosen = used.items().stream().map(Place::text).toList();
        // Boxes cannot say that an item counts twice.
        Field counted = Set.copyOf(chosen).size() < chosen.size()
                ? Field.lines(used, "Items")
                : Field.checkboxes(used, "Items", terms);
        return new Group(score, Group.Look.ENTRY, "Score " + score.get("name").text())
                .entry("score", name)
                .withTools(List.of(Action.remove(score, name)))
                .with(
                        Field.line(score.get("name"), "Score name").mentionedIn(this::terms),
                        Field.select(score.get("of"), "Mean or sum", WAYS, "mean"),
                        Field.number(score.get("times"), "Times", "").orElse("1"),
                        Field.number(score.get("plus"), "Plus", "").orElse("0"),
                        counted,
                        Field.checkboxes(score.get("reversed"), "Reversed items", numeric()));
    }

    private Place addScore() {
        ObjectNode score = Trees.template("{}")
                .put("name", Typed.unused(entry.get("id").text() + "_total", "", names(scores, "name")::contains));
        return scores.add(score.set("items", Typed.list(numeric().stream())));
    }

    private Stream<Place> terms() {
        return scores.items().stream()
                .flatMap(score -> Stream.of(score.get("items"), score.get("reversed")))
                .flatMap(names -> names.items().stream());
    }

    private List<String> numeric() {
        return items.items().stream()
                .filter(item -> item.get("type").text().matches("scale|number"))
                .map(item -> item.get("id").text())
                .toList();
    }

    private static Field labels(Place item) {
        Place labels = item.get("labels");
        String text = labels.items().stream().map(Place::text).collect(Collectors.joining(" | "));
        return Field.line(labels, "Labels", text.strip(), ItemsForm::labelsOf);
    }

    private static List<String> names(Place list, String key) {
        return list.items().stream().map(each -> each.get(key).text()).toList();
    }
}
