package org.stridelab.server.designer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Questionnaire;

/** The study's own questionnaires, and its wording of built-in ones. */
final class QuestionnairesForm {
    private static final Map<String, String> BUILT_IN_NAMES = Map.of(
            "ssq", "SSQ: simulator sickness",
            "vrsq", "VRSQ: VR sickness",
            "fms", "FMS: one sickness rating",
            "tlx", "Raw NASA-TLX: workload",
            "sus", "SUS: usability",
            "ipq", "IPQ: presence",
            "parkour", "The parkour's four ratings",
            "demographics", "Demographics");

    private final Sheet sheet;
    private final Place list;

    QuestionnairesForm(Sheet sheet) {
        this.sheet = sheet;
        list = sheet.study().get("questionnaires");
    }

    /** Everything that a step can ask. */
    List<Option> options() {
        Stream<Option> own = list.items().stream()
                .filter(entry -> entry.get("id").isPresent()
                        && Instruments.find(entry.get("id").text()).isEmpty())
                .map(entry -> new Option(entry.get("id").text(), titleOf(entry)));
        return Stream.concat(own, Instruments.all().stream().map(QuestionnairesForm::option))
                .toList();
    }

    /** Makes room for the wording of an instrument that ships without any. */
    void requireWording(String id) {
        if (Instruments.needsWording(id) && !has(id)) {
            reword(id);
        }
    }

    /** The reader would take these for rewordings, and name keys that the researcher has never seen. */
    List<Problem> ownWithBuiltInIds() {
        return list.items().stream()
                .filter(entry -> Instruments.find(entry.get("id").text()).isPresent()
                        && rewordedBy(entry).isEmpty())
                .map(entry -> new Problem(0, entry.get("id").path(), "a built-in questionnaire has this id"))
                .toList();
    }

    Group form() {
        Group form = new Group(list, Group.Look.PLAIN, "")
                .help(
                        "The SSQ, VRSQ, FMS, raw NASA-TLX, SUS, the parkour's ratings and demographics are built in: add them as "
                                + "steps under Procedure. Here you write your own, translate a built-in one, or give the IPQ its wording.");
        list.items().forEach(entry -> form.with(questionnaire(entry)));
        return form.with(Action.of(
                        "add", list, "Add your own questionnaire", "Add your own questionnaire", this::addOwn))
                .with(Action.pick(
                        "reword",
                        list,
                        "Add wording",
                        "Word or translate a built-in",
                        Instruments.all().stream()
                                .filter(instrument -> !has(instrument.id()))
                                .map(QuestionnairesForm::option)
                                .toList(),
                        this::reword));
    }

    private Group questionnaire(Place entry) {
        Optional<Questionnaire> builtIn = rewordedBy(entry);
        String title = builtIn.map(
                        instrument -> "Wording of " + option(instrument).label())
                .orElseGet(() -> titleOf(entry));
        String name = "questionnaire " + entry.get("id").text();
        Group group = new Group(entry, Group.Look.FOLDED, title)
                .entry(builtIn.map(Questionnaire::id).orElse("own questionnaire"), name)
                .unfolded(list.items().size() == 1)
                .withTools(List.of(Action.remove(entry, name)))
                .with(Field.line(entry.get("title"), "Title")
                        .orElse(builtIn.map(Questionnaire::title).orElse("Questions")));
        if (builtIn.isEmpty()) {
            group.with(Field.line(entry.get("id"), "Id")
                    .help("Names it in the exports: lower-case letters, digits and _.")
                    .mentionedIn(() -> sheet.steps()
                            .map(step -> step.get("questionnaire"))
                            .filter(asked -> Instruments.find(asked.text()).isEmpty())));
        }
        group.with(Field.prose(entry.get("instructions"), "Instructions")
                .orElse(builtIn.map(Questionnaire::instructions).orElse("")));
        ItemsForm items = new ItemsForm(entry);
        builtIn.ifPresentOrElse(instrument -> items.addWording(group, instrument), () -> items.addOwn(group));
        group.with(ItemTable.upload(entry, builtIn));
        if (sheet.steps()
                .noneMatch(step ->
                        step.get("questionnaire").text().equals(entry.get("id").text()))) {
            group.with(Action.pick(
                    "ask",
                    entry,
                    "Ask it",
                    "Not asked yet: choose when",
                    ProcedureForm.PARTS.stream()
                            .map(part -> new Option(part.key(), part.where()))
                            .toList(),
                    part -> {
                        ProcedureForm.ask(sheet, part, entry.get("id").text());
                        return entry;
                    }));
        }
        return group;
    }

    private Place addOwn() {
        Place entry = list.add(Trees.template("{}")
                .put("id", Typed.unused("questions", "", this::has))
                .putNull("title"));
        new ItemsForm(entry).add("scale");
        return entry;
    }

    private Place reword(String id) {
        Place entry = list.add(Trees.template("{}").put("id", id));
        Instruments.find(id)
                .orElseThrow()
                .items()
                .forEach(item -> entry.get("items").add(Trees.template("{}").put("id", item.id())));
        return entry;
    }

    private boolean has(String id) {
        return list.items().stream().anyMatch(entry -> entry.get("id").text().equals(id));
    }

    private static Optional<Questionnaire> rewordedBy(Place entry) {
        return Instruments.find(entry.get("id").text())
                .filter(instrument -> !entry.get("scores").isPresent()
                        && entry.get("items").items().stream()
                                .noneMatch(item -> item.get("type").isPresent()));
    }

    private static Option option(Questionnaire instrument) {
        return new Option(instrument.id(), BUILT_IN_NAMES.getOrDefault(instrument.id(), instrument.title()));
    }

    private static String titleOf(Place entry) {
        String title = entry.get("title").text();
        return title.isEmpty() ? "Questionnaire " + entry.number() : title;
    }
}
