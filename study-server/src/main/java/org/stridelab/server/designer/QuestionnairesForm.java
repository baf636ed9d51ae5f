package org.stridelab.server.designer;

import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.ID;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.ITEMS;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.QUESTIONNAIRE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCALE;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.SCORES;
import static org.stridelab.protocols.questionnaires.QuestionnaireFormat.TITLE;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.study.StepFormat;
import org.stridelab.protocols.study.StudyFormat;

/** The study's own questionnaires, and its wording of built-in ones. */
record QuestionnairesForm(FormSource sheet, Place list) {
    private static final Map<String, String> BUILT_IN_NAMES = Map.ofEntries(
            Map.entry("ssq", "SSQ: simulator sickness"),
            Map.entry("vrsq", "VRSQ: VR sickness"),
            Map.entry("fms", "FMS: one sickness rating"),
            Map.entry("tlx", "Raw NASA-TLX: workload"),
            Map.entry("sus", "SUS: usability"),
            Map.entry("ipq", "IPQ: presence"),
            Map.entry("parkour", "The parkour's four ratings"),
            Map.entry("demographics", "Demographics"));

    QuestionnairesForm(FormSource sheet) {
        this(sheet, sheet.get(StudyFormat.QUESTIONNAIRES));
    }

    /** Everything that a step can ask. */
    List<Option> options() {
        return Stream.concat(
                        own().map(entry -> new Option(References.to(entry), titleOf(entry))),
                        Instruments.all().stream().map(QuestionnairesForm::option))
                .toList();
    }

    /** Makes room for the wording of an instrument that ships without any. */
    void requireWording(String id) {
        if (Instruments.needsWording(id) && !isWorded(id)) {
            reword(id);
        }
    }

    /** The reader would take these for rewordings, and name keys that the researcher has never seen. */
    List<Problem> ownWithBuiltInIds() {
        return own().filter(entry -> Instruments.find(entry.name()).isPresent())
                .map(entry -> new Problem(0, entry.get(ID).pathInFile(), "a built-in questionnaire has this id"))
                .toList();
    }

    Group form() {
        Group form = Group.page(list)
                .help(
                        "The SSQ, VRSQ, FMS, raw NASA-TLX, SUS, the parkour's ratings and demographics are built in: add them as "
                                + "steps under Procedure. Here you write your own, translate a built-in one, or give the IPQ its wording.");
        list.entries().forEach(entry -> form.with(questionnaire(entry)));
        List<Option> unworded = Instruments.all().stream()
                .filter(instrument -> !isWorded(instrument.id()))
                .map(QuestionnairesForm::option)
                .toList();
        return form.with(Action.of("add", list, "Add your own questionnaire", this::addOwn))
                .with(Action.pick(
                        "reword", list, "Add wording", "Word or translate a built-in", unworded, this::reword));
    }

    private Group questionnaire(Place entry) {
        Optional<Questionnaire> builtIn = Instruments.find(entry.identity());
        String name = "questionnaire " + entry.name();

        String title = builtIn.map(
                        instrument -> "Wording of " + option(instrument).label())
                .orElseGet(() -> titleOf(entry));
        Group group = new Group(entry, Group.Look.FOLDED, title)
                .named(name)
                .unfolded(list.value().size() == 1)
                .withTools(List.of(Action.remove(entry, name)))
                .with(ItemTable.upload(entry.get(ITEMS), builtIn));
        new ItemsForm(sheet.parts(), entry.get(ITEMS), entry.get(SCORES))
                .addTo(sheet.parts().fill(group, entry, ITEMS, SCORES));
        String reference = builtIn.map(Questionnaire::id).orElseGet(() -> References.to(entry));
        if (sheet.steps().noneMatch(step -> step.get(StepFormat.ASKED).text().equals(reference))) {
            Place procedure = sheet.get(StudyFormat.PROCEDURE);
            List<Option> moments = procedure.members().stream()
                    .map(steps -> new Option(steps.field().key(), ProcedureForm.where(steps)))
                    .toList();
            group.with(Action.pick("ask", entry, "Ask it", "Not asked yet: choose when", moments, key -> {
                ProcedureForm.ask(
                        sheet, procedure.get(procedure.part().field(key).orElseThrow()), reference);
                return entry;
            }));
        }
        return group;
    }

    private Place addOwn() {
        Place entry = list.add(QUESTIONNAIRE, "questions", "");
        ItemsForm.addItem(entry.get(ITEMS), SCALE);
        return entry;
    }

    private Place reword(String id) {
        Place entry = list.add(list.listType().kindOf(key -> id).orElseThrow());
        entry.get(ITEMS).listType().kinds().forEach(entry.get(ITEMS)::add);
        return entry;
    }

    private Stream<Place> own() {
        return list.entries().stream().filter(entry -> entry.is(QUESTIONNAIRE));
    }

    private boolean isWorded(String id) {
        return list.entries().stream().anyMatch(entry -> entry.identity().equals(id));
    }

    private static Option option(Questionnaire instrument) {
        return new Option(instrument.id(), BUILT_IN_NAMES.getOrDefault(instrument.id(), instrument.title()));
    }

    private static String titleOf(Place entry) {
        return entry.get(TITLE).isPresent() ? entry.get(TITLE).text() : "Questionnaire " + entry.number();
    }
}
