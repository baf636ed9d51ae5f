package org.stridelab.server.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The forms against the study file, without a server. */
class FormsTest {
    private static final Path PLUGIN = Path.of("../examples/walking-in-place");

    static Stream<Study> studies() throws IOException {
        Catalogue withPlugin = Catalogue.builtIn()
                .withPlugin(
                        "plug-in", Files.readAllBytes(PLUGIN.resolve("src/main/resources/stridelab-technique.json")));
        return Stream.concat(
                StudyFile.EXAMPLES.stream().map(StudyFile::example),
                Stream.of(
                        everyKey(),
                        StudyFile.read("plug-in", Files.readAllBytes(PLUGIN.resolve("study.json")), withPlugin)));
    }

    /** Each field is overwritten and then typed in again as it was shown, which must bring the file back. */
    @ParameterizedTest
    @MethodSource("studies")
    void everyValueHasAFieldThatCanSpellIt(Study study) {
        ObjectNode tree = Trees.of(study);
        List<Field> given =
                fields(tree, study).filter(field -> field.place().isPresent()).toList();
        assertThat(leaves(new Place(tree)))
                .as("apart from what the buttons set")
                .filteredOn(path -> !path.matches("format|.*\\.type|questionnaires\\[1]\\.(items\\[0]\\.)?id"))
                .allMatch(path -> given.stream()
                        .map(Field::name)
                        .anyMatch(name ->
                                path.equals(name) || path.startsWith(name + "[") || path.startsWith(name + ".")));

        for (Field field : given) {
            if (!field.place().value().isObject() && !field.locked()) {
                String shown = field.text();
                field.place().set("overwritten");
                assertThat(field.showing("overwritten").take(List.of(shown))).isTrue();
            }
        }
        Study again = StudyFile.read("again", Trees.file(tree), study.catalogue());
        assertThat(again.hasSameAssignmentsAs(study)).isTrue();
        assertThat(again.stepsFor("P1", new Assignment(0, 0))).isEqualTo(study.stepsFor("P1", new Assignment(0, 0)));
        assertThat((Object) Trees.of(again)).isEqualTo(Trees.of(study));
    }

    @Test
    void aChangeToAnyValueShowsInTheDifference() throws IOException {
        Study study = everyKey();
        int changed = 0;
        for (Section section : Section.values()) {
            Group before = section.form(Workbench.sheetOf(study));
            for (Field field : before.allFields().toList()) {
                if (field.place().isPresent() && !field.locked()) {
                    Sheet after = Workbench.sheetOf(study);
                    section.form(after).take(Map.of(field.name(), List.of("changed")));
                    assertThat(Difference.between(before, section.form(after)))
                            .as(field.name())
                            .isNotEmpty();
                    changed++;
                }
            }
        }
        assertThat(changed).isGreaterThan(80);
    }

    @Test
    void aStepThatIsInsertedOrMovedIsOneChange() {
        String lap = "{'type': 'trial'}";
        String pause = "{'type': 'break', 'durationS': 5}";
        assertThat(changes(lap, pause + "," + lap))
                .containsExactly("Added step 1 (break) in each condition:  > Length: 5 s");
        assertThat(changes(lap + "," + pause, pause + "," + lap))
                .containsExactly("Sequence under “In each condition”: Measured laps, Break > Break, Measured laps");
        assertThat(changes(lap, "{'type': 'trial', 'repeat': 1}")).isEmpty();
        assertThat(changes("{'type': 'trial', 'settings': {'docking.count': 2}}", lap))
                .containsExactly("Count (docking) of step 1 (measured laps) in each condition: 2 > 5");
    }

    @Test
    void everySettingHasANameOfItsOwn() {
        assertThat(Catalogue.builtIn().settings())
                .extracting(setting -> SettingFields.name(setting.key()))
                .doesNotHaveDuplicates()
                .contains("Top speed (arm swing)", "Vignette", "Speed (turn)", "Power time constant (arm swing)");
    }

    @Test
    void aFactorCanBeMadeFromAnySettingInOneStep() {
        for (Setting setting : Catalogue.builtIn().settings()) {
            ObjectNode tree = Trees.template("{'format': 1, 'id': 's', 'settings': {'technique': 'cart'}}");
            Section.FACTORS
                    .form(sheet(tree))
                    .action("add:factors")
                    .orElseThrow()
                    .run()
                    .apply(setting.key());
            assertThat(read(tree).design().conditions()).as(setting.key()).hasSizeGreaterThan(1);
        }
    }

    @Test
    void namesThatAreSwappedAreFollowedByTheScoresAndSteps() throws IOException {
        ObjectNode tree = Trees.of(everyKey());
        Section.QUESTIONNAIRES
                .form(sheet(tree))
                .take(Map.of(
                        "questionnaires[0].id", List.of("ease"),
                        "questionnaires[0].items[0].id", List.of("c2"),
                        "questionnaires[0].items[1].id", List.of("c1")));
        assertThat(read(tree)
                        .questionnaire("ease")
                        .orElseThrow()
                        .scores()
                        .get(0)
                        .formula())
                .isEqualTo("2.5 × sum of c2, c1 (reversed), minus 1");
    }

    @Test
    void theIpqIsWordedFromASpreadsheetInAnyOrder() {
        ObjectNode tree = Trees.template("{'format': 1, 'id': 's'}");
        ProcedureForm.ask(sheet(tree), "after", "ipq");
        assertThatThrownBy(() -> read(tree)).hasMessageContaining("items[13].text");
        List<Item> items = new ArrayList<>(Instruments.find("ipq").orElseThrow().items());
        Collections.reverse(items);
        String csv = "Unsere Fassung\nItem;Question;Left anchor;Right anchor\n"
                + items.stream()
                        .map(item -> item.text() + ";Frage für " + item.id() + ";nie;immer\n")
                        .collect(Collectors.joining());

        assertThatThrownBy(() -> importItems(tree, csv.replace("SP2", "SP9").replace("INV1", "G1")))
                .hasMessageContainingAll(
                        "line 14, column Item: \"SP9\" is not an item", "line 16, column Item: ipq1 stands twice");
        assertThatThrownBy(() -> importItems(tree, "text\nonly one"))
                .hasMessageContaining("all 14 items in order, but it has 1");
        importItems(tree, csv);
        assertThat(read(tree).questionnaire("ipq").orElseThrow().items())
                .allMatch(item -> item.text().equals("Frage für " + item.id())
                        && item.labels().equals(List.of("nie", "immer")));
    }

    @Test
    void ownItemsAreImportedWithTheirTypes() {
        ObjectNode tree = Trees.template("{'format': 1, 'id': 's', 'questionnaires': [{'id': 'own'}]}");
        importItems(tree, """
                Text;Type;Min;Max;Step;Labels;Choices;Optional
                Fun?;;1;3;;no||yes;;
                Sleep;Number;0;12;0,5;;;
                Hand;;;;;;left | right;no
                Why?;text;;;;;;yes
                """);
        assertThat(read(tree).questionnaire("own").orElseThrow().items())
                .containsExactly(
                        new Item("q1", Item.Type.SCALE, "Fun?", 1, 3, 1, List.of("no", "", "yes"), false),
                        new Item("q2", Item.Type.NUMBER, "Sleep", 0, 12, 0.5, List.of(), false),
                        new Item("q3", Item.Type.CHOICE, "Hand", 0, 0, 0, List.of("left", "right"), false),
                        new Item("q4", Item.Type.TEXT, "Why?", 0, 0, 0, List.of(), true));
    }

    private static Study everyKey() throws IOException {
        return StudyFile.read(
                "every key", Files.readAllBytes(Path.of("src/test/resources/every-key.json")), Catalogue.builtIn());
    }

    private static Study read(ObjectNode tree) {
        return StudyFile.read("draft", Trees.file(tree), Catalogue.builtIn());
    }

    private static Sheet sheet(ObjectNode tree) {
        return Sheet.of(tree, Catalogue.builtIn(), "", false);
    }

    private static void importItems(ObjectNode tree, String csv) {
        Section.QUESTIONNAIRES
                .form(sheet(tree))
                .upload("upload:questionnaires[0]")
                .orElseThrow()
                .read()
                .accept(csv.getBytes(Charset.forName("windows-1252")));
    }

    private static Stream<Field> fields(ObjectNode tree, Study study) {
        return Stream.of(Section.values())
                .flatMap(section -> section.form(Sheet.of(tree, study.catalogue(), "", false))
                        .allFields());
    }

    private static List<String> leaves(Place place) {
        JsonNode value = place.value();
        Stream<Place> parts =
                value.isArray() ? place.items().stream() : place.keys().stream().map(place::get);
        return value.isContainer()
                ? parts.flatMap(part -> leaves(part).stream()).toList()
                : List.of(place.path());
    }

    private static List<String> changes(String before, String after) {
        Function<String, Sheet> with =
                steps -> sheet(Trees.template("{'procedure': {'eachCondition': [" + steps + "]}}"));
        return Difference.between(with.apply(before), with.apply(after)).values().stream()
                .flatMap(List::stream)
                .map(change -> change.what() + ": " + change.from() + " > " + change.to())
                .toList();
    }
}
