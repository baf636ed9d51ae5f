package org.stridelab.server.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.LikelySlips;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFormat;
import org.stridelab.server.studies.Passage;
import tools.jackson.databind.node.ObjectNode;

/** The forms against the study file, without a server. */
class FormsTest {
    private static final String COMFORT = """
        'questionnaires': [
          {'id': 'comfort', 'items': [
            {'id': 'a', 'type': 'scale', 'text': 'A?', 'min': 1, 'max': 7}, {'id': 'b', 'type': 'scale', 'text': 'B?', 'min': 1, 'max': 7},
            {'id': 'c', 'type': 'scale', 'text': 'C?', 'min': 1, 'max': 7}],
           'scores': [{'name': 'total', 'items': ['a', 'b'], 'reversed': ['b']}]},
          {'id': 'other', 'items': [{'id': 'a', 'type': 'text', 'text': 'Why?'}]}],
        'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'comfort'}, {'type': 'questionnaire', 'questionnaire': 'other'},
          {'type': 'questionnaire', 'questionnaire': 'ssq'}]}""";

    @Test
    void aStepThatIsInsertedOrMovedIsOneChange() {
        String lap = "{'type': 'trial'}";
        String pause = "{'type': 'break', 'durationS': 5}";
        assertThat(changes(steps(lap), steps(pause + "," + lap)))
                .containsExactly("Added step 1 (break) in each condition:  > Length: 5 s");
        assertThat(changes(steps(lap + "," + lap + "," + pause), steps(pause + "," + lap + "," + lap)))
                .containsExactly("Moved step 1 (break) in each condition: place 3 > place 1");
        assertThat(changes(steps(lap), steps("{'type': 'trial', 'repeat': 1}"))).isEmpty();
        assertThat(changes(steps("{'type': 'trial', 'settings': {'docking.count': 2}}"), steps(lap)))
                .containsExactly("Count (docking) of step 1 (measured trials) in each condition: 2 > 5");
    }

    @Test
    void aChangedCourseAndAChangedConsentSayWhatChanged() {
        String course =
                "'course': {'format': 1, 'name': 'dash', 'road': [{'type': 'straight', 'lengthM': 50}], 'banners': [{'alongM': 7}, {'alongM': 44}], 'coins': [{'alongM': 12}, {'alongM': 14}]}";
        assertThat(changes(course, course.replace("{'alongM': 12}, {'alongM': 14}", "{'alongM': 14, 'aboveM': 3}")))
                .containsExactly(
                        "World: dash (50 m, 1 stage, 2 coins), uploaded > dash (50 m, 1 stage, 1 coin), uploaded",
                        "World › Removed coin 1: Along the road: 12 m > ",
                        "World › Above the road of coin 1: 1.5 > 3 m");
        String filler = "We keep your data safe. ".repeat(10);
        assertThat(new Change(
                                "",
                                "",
                                filler + "It takes one hour in all. " + filler,
                                filler + "It takes two long hours in all. " + filler)
                        .passages())
                .hasSize(3)
                .satisfies(passages -> {
                    assertThat(passages.get(0).kept()).contains("[…]").endsWith("It takes ");
                    assertThat(passages.get(1)).isEqualTo(new Passage("", "one hour ", "two long hours "));
                });
    }

    @Test
    void aWorldIsCopiedEditedAndRenamedAndItsTrialsFollow() {
        Editing editing =
                Editing.of("").press("add:worlds", "room").press("add:procedure.eachCondition[0].phases", "reach");
        Place world = editing.sheet().get(StudyFormat.WORLDS).entries().get(0);
        editing.type("world", References.to(world))
                .type(world.path() + ".name", "hall")
                .press("add-cylinder:" + world.path() + ".solids", "");
        List<Place> solids =
                world.get(world.part().field("solids").orElseThrow()).entries();
        List.of("x", "z", "radiusM", "heightM")
                .forEach(key -> editing.type(solids.get(7).path() + "." + key, "2"));

        assertThat(editing.read().worlds().values())
                .extracting(WorldControls::inWords)
                .containsExactly("hall (a floor of 10 by 10 m within its walls, 8 solids)");
        assertThatThrownBy(editing.press("remove:" + world.path(), "")::read).hasMessageContaining("(removed)");
    }

    @Test
    void changesToAPhaseAreToldAndMergedTargetByTarget() {
        Editing base = Editing.of(
                steps(
                        "{'type': 'trial', 'phases': [{'task': 'reach', 'targets': [{'lengthM': 2}, {'lengthM': 3}]}, {'task': 'lap'}]}"));
        String phase = "procedure.eachCondition[0].phases[0]";
        Editing mine = base.copy().type(phase + ".targets[1].turnDeg", "-90, 90");
        Editing theirs = base.copy()
                .press("up:" + phase + ".targets[1]", "")
                .type(phase + ".targets[1].lengthM", "2,5")
                .press("down:" + phase, "");

        assertThat(mine.changesSince(base))
                .extracting(Change::what, Change::to)
                .containsExactly(tuple(
                        "Turn of target 2 in phase 1 (reach) of step 1 (measured trials) in each condition",
                        "-90, 90 °"));
        assertThat(new Editing(
                                new CatchUp(base.sheet(), mine.sheet(), theirs.sheet()).merged(new SentForm(Map.of())),
                                Catalogue.builtIn())
                        .file())
                .containsSubsequence(
                        "\"lap\"", "\"reach\"", "{ \"lengthM\": 2.5, \"turnDeg\": \"-90, 90\" }, { \"lengthM\": 2 }");
    }

    @Test
    void worldsSessionsAndLimitedStepsAreBuiltMergedAndFollowRenamedLevels() {
        Editing base = Editing.of("").press("add:factors", "the-world").press("add:factors", "the-session");
        List<Place> factors = base.sheet().get(StudyFormat.FACTORS).entries();
        Place obstacle = factors.get(0).get(StudyFormat.LEVELS).entries().get(1);
        Place day = factors.get(1).get(StudyFormat.LEVELS).entries().get(1);
        base.press("add:procedure.eachCondition", "break");
        String only = base.sheet().steps().toList().get(1).path() + ".only";

        Editing mine = base.copy()
                .press("limit:" + only, "")
                .type(only, References.toLevel(obstacle) + "\n" + References.toLevel(day));
        assertThat(mine.changesSince(base))
                .extracting(Change::what, Change::from, Change::to)
                .containsExactly(tuple(
                        "Levels and sessions of step 2 (break) in each condition",
                        "all",
                        "environment = obstacle, day = day2"));

        Editing theirs =
                base.copy().type(obstacle.path() + ".world", "practice").type("mirrored", "true");
        Editing merged = new Editing(
                new CatchUp(base.sheet(), mine.sheet(), theirs.sheet()).merged(new SentForm(Map.of())),
                Catalogue.builtIn());
        assertThat(merged.file()).contains("\"only\": { \"environment\": [ \"practice\" ], \"day\": [ \"day2\" ] }");
        assertThat(merged.read().trials().map(trial -> trial.course()))
                .hasSize(8)
                .containsOnly("parkour", "practice");
        assertThatThrownBy(merged.press("remove:" + factors.get(1).path(), "")::read)
                .hasMessageContaining("(removed)");
    }

    @Test
    void aPhaseOfAPlugInThatTheServerLacksIsKept() {
        Editing editing = Editing.of(steps("{'type': 'trial', 'phases': [{'task': 'swim', 'buoys': [{'depthM': 2}]}]}"))
                .type("title", "Wet");

        assertThat(editing.file()).contains("\"buoys\": [ { \"depthM\": 2 } ]");
    }

    @Test
    void aSlipInAnIdThatIsMendedLeavesScoresAndStepsAsTheyWere() {
        Editing editing = Editing.of(COMFORT).type("questionnaires[0].items[1].id", "a");
        assertThatThrownBy(editing::read).hasMessageContaining("another item is already named");
        editing.type("questionnaires[0].items[1].id", "bee");
        for (String slip : List.of("other", "ssq", "", "ease")) {
            editing.type("questionnaires[0].id", slip);
        }
        assertThat(editing.read()
                        .questionnaire("ease")
                        .orElseThrow()
                        .scores()
                        .get(0)
                        .formula())
                .isEqualTo("mean of a, bee (reversed)");
        assertThat(editing.file())
                .containsSubsequence("questionnaire\": \"ease", "questionnaire\": \"other", "questionnaire\": \"ssq");
        assertThat(LikelySlips.in(editing.read()))
                .containsExactly("No score of the questionnaire \"ease\" uses the item c.");
    }

    @Test
    void aNewItemDoesNotTakeARemovedOnesPlaceInAScore() {
        Editing editing = Editing.of(COMFORT)
                .press("remove:questionnaires[0].items[0]", "")
                .type("questionnaires[0].items[2].id", "a");
        assertThatThrownBy(editing::read).hasMessageContaining("(removed)");
        assertThat(editing.control("questionnaires[0].scores[0].items").inWords())
                .isEqualTo("(removed), b");
    }

    @Test
    void anOwnTableHasEveryOrderAndFollowsRenamedLevels() {
        Editing editing = Editing.of("""
        'order': 'all-permutations', 'factors': [
          {'name': 'x', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}]},
          {'name': 'y', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}]}]""");
        Study scheme = editing.read();
        assertThat(editing.press("own:order", "").read().hasSameAssignmentsAs(scheme))
                .isTrue();
        editing.type("factors[0].levels[0].name", "b").type("factors[0].levels[1].name", "z");
        assertThat(editing.read().orders().size()).hasValue(720);
        assertThat(editing.control("order").text()).startsWith("b+a > b+b > z+a > z+b > c+a > c+b\n");
    }

    @Test
    void aLevelThatIsNamedAfterItsValueFollowsIt() {
        Editing editing = Editing.of("").press("add:factors", "technique");
        String level = editing.sheet()
                .get(StudyFormat.FACTORS)
                .entries()
                .get(0)
                .get(StudyFormat.LEVELS)
                .entries()
                .get(0)
                .path();
        assertThat(editing.type(level + ".settings.technique", "teleport")
                        .control(level + ".name")
                        .text())
                .isEqualTo("teleport");
        assertThat(LikelySlips.in(editing.read())).isEmpty();
        assertThat(LikelySlips.in(editing.type(level + ".name", "Arm swing").read()))
                .singleElement()
                .asString()
                .contains("\"Arm swing\"", "set to teleport");
    }

    @Test
    void aHalfTranslatedQuestionnaireIsPointedOut() {
        Editing editing = Editing.of("'settings': {'sickness.everyS': 60}").press("reword:questionnaires", "fms");
        assertThat(LikelySlips.in(editing.read())).isEmpty();
        editing.type("questionnaires[fms].items[fms1].text", "Wie übel ist Ihnen?");
        assertThat(LikelySlips.in(editing.read())).singleElement().asString().contains("the title, the labels of fms1");
        editing.type("questionnaires[fms].title", "Befinden")
                .type("questionnaires[fms].items[fms1].labels", "gar nicht | sehr");
        assertThat(LikelySlips.in(editing.read())).isEmpty();
    }

    @Test
    void everySettingHasANameOfItsOwn() {
        assertThat(Catalogue.builtIn().settings())
                .extracting(setting -> SettingControls.name(setting.key()))
                .doesNotHaveDuplicates()
                .contains("Top speed (arm swing)", "Vignette", "Speed (turn)", "Power time constant (arm swing)");
    }

    @Test
    void aFactorCanBeMadeFromAnySettingInOneStep() {
        for (Setting setting : Catalogue.builtIn().settings()) {
            Study study = Editing.of("'settings': {'technique': 'cart'}")
                    .press("add:factors", setting.key())
                    .read();
            assertThat(study.design().conditions()).as(setting.key()).hasSizeGreaterThan(1);
        }
    }

    @Test
    void theIpqIsWordedFromASpreadsheetInAnyOrder() {
        Editing editing = Editing.of("").press("add:procedure.after", "ask:ipq");
        assertThatThrownBy(editing::read).hasMessageContaining("items[13].text");
        List<Item> items = new ArrayList<>(Instruments.find("ipq").orElseThrow().items());
        Collections.reverse(items);
        String csv = "Unsere Fassung\nItem;Question;Left anchor;Right anchor\n"
                + items.stream()
                        .map(item -> item.text() + ";Frage für " + item.id() + ";nie;immer\n")
                        .collect(Collectors.joining());

        assertThatThrownBy(() -> importItems(editing, csv.replace("SP2", "SP9").replace("INV1", "G1")))
                .hasMessageContainingAll(
                        "line 14, column Item: \"SP9\" is not an item", "line 16, column Item: ipq1 stands twice");
        assertThatThrownBy(() -> importItems(editing, "text\nonly one"))
                .hasMessageContaining("all 14 items in order, but it has 1");
        importItems(editing, csv);
        assertThat(editing.read().questionnaire("ipq").orElseThrow().items())
                .allMatch(item -> item.text().equals("Frage für " + item.id())
                        && item.labels().equals(List.of("nie", "immer")));
    }

    @Test
    void ownItemsAreImportedWithTheirTypes() {
        Editing editing = Editing.of("'questionnaires': [{'id': 'own'}]");
        importItems(editing, """
                Text;Type;Min;Max;Step;Labels;Choices;Optional
                Fun?;;1;3;;no||yes;;
                Sleep;Number;0;12;0,5;;;
                Hand;;;;;;left | right;no
                Why?;text;;;;;;yes
                """);
        assertThat(editing.read().questionnaire("own").orElseThrow().items())
                .containsExactly(
                        new Item("q1", Item.Type.SCALE, "Fun?", 1, 3, 1, List.of("no", "", "yes"), false),
                        new Item("q2", Item.Type.NUMBER, "Sleep", 0, 12, 0.5, List.of(), false),
                        new Item("q3", Item.Type.CHOICE, "Hand", 0, 0, 0, List.of("left", "right"), false),
                        new Item("q4", Item.Type.TEXT, "Why?", 0, 0, 0, List.of(), true));
    }

    @Test
    void aTranslationFollowsItsItemNumbersAndIsHeldAgainstTheKey() {
        Editing editing = Editing.of("").press("reword:questionnaires", "sus");
        String csv = IntStream.of(2, 1, 10, 9, 8, 7, 6, 5, 4, 3)
                .mapToObj(item -> item + ".;Aussage zu sus" + item + ";" + (item % 2 == 0 ? "ja" : "") + ";5;alt")
                .collect(Collectors.joining("\n", "Nr.;Frage;umgepolt;Punkte;Quelle\n", ""));
        assertThatThrownBy(() -> importItems(editing, csv.replace(";5;", ";7;")))
                .hasMessageContaining("sus2 has 5 points");
        assertThatThrownBy(() -> importItems(editing, csv.replace("sus4;ja", "sus4;")))
                .hasMessageContaining("sus4, which the key reverses");
        for (String numbers : List.of("Nr.", "#", "Original")) {
            assertThat(importItems(editing, csv.replace("Nr.", numbers)))
                    .contains("“" + numbers + "” gave the item's id", "“Quelle” was passed over");
            assertThat(editing.read().questionnaire("sus").orElseThrow().items())
                    .allMatch(item -> item.text().equals("Aussage zu " + item.id()));
        }
    }

    @Test
    void importedItemsBringTheirScalesAndTheScoresFollowThem() {
        Editing editing = Editing.of("'questionnaires': [{'id': 'own'}]");
        assertThat(importItems(editing, """
                Item,Reverse scored,Points,Anchors
                It was fun,0.0,5E+00,never; always
                It was dull,yes,,"0 = never, 3 = always"
                """)).contains("own_total is of q1, q2 (reversed)");
        assertThat(editing.read().questionnaire("own").orElseThrow().items())
                .containsExactly(
                        new Item("q1", Item.Type.SCALE, "It was fun", 1, 5, 1, List.of("never", "always"), false),
                        new Item("q2", Item.Type.SCALE, "It was dull", 0, 3, 1, List.of("never", "always"), false));
        importItems(editing, "It was dull\nIt was quick, mostly\n\"Fun\" is the word");
        assertThat(formulas(editing)).containsExactly("mean of q2 (reversed), q2_2, q3");
        importItems(
                editing,
                "code\tstatement\tkeying\tsubscale\nA 1\tWas it good?\t1\tJoy\nA 2\tWas it bad?\t-1\tJoy\nB\tWas it hard?\t1\tLoad");
        assertThat(formulas(editing))
                .containsExactly("mean of a_1, a_2 (reversed), b", "mean of a_1, a_2 (reversed)", "mean of b");
        assertThat(importItems(editing, "id,text\na_2,Was it awful?\nc,Was it long?"))
                .contains("load has no item left", "No points are given for \"c\", so");
        assertThat(formulas(editing)).containsExactly("mean of a_2 (reversed), c", "mean of a_2 (reversed)");
    }

    private static List<String> formulas(Editing editing) {
        return editing.read().questionnaire("own").orElseThrow().scores().stream()
                .map(Score::formula)
                .toList();
    }

    private static String importItems(Editing editing, String csv) {
        return editing.forms()
                .flatMap(Group::all)
                .flatMap(group -> group.uploads().stream())
                .filter(upload -> upload.label().equals("Import items"))
                .findFirst()
                .orElseThrow()
                .read()
                .apply(csv.getBytes(Charset.forName("windows-1252")));
    }

    private static String steps(String steps) {
        return "'procedure': {'eachCondition': [" + steps + "]}";
    }

    private static List<String> changes(String before, String after) {
        Editing earlier = Editing.of(before);
        return new Editing(StudyTree.of(Editing.of(after).file(), earlier.tree), Catalogue.builtIn())
                .changesSince(earlier).stream()
                        .map(change -> change.what() + ": " + change.from() + " > " + change.to())
                        .toList();
    }

    @Test
    void levelsKeepTheirTechniquesNamesInCheckWhenNothingVariesIt() {
        String levels =
                "'factors': [{'name': 'way', 'assignment': 'within', 'levels': [{'name': '%s'}, {'name': 'continuous'}]}]";
        assertThat(LikelySlips.misnamedLevels(
                        Editing.of(levels.formatted("arm-swing")).read()))
                .singleElement()
                .asString()
                .contains("set to arm-swing");
        assertThat(LikelySlips.misnamedLevels(
                        Editing.of(levels.formatted("discrete")).read()))
                .isEmpty();
    }

    @Test
    void aStepWithOtherWordsInAnotherPlaceIsAnotherStep() {
        String says = "{'type': 'instructions', 'text': '%s'}, ";
        String headset = says.formatted("Put on the headset.");
        assertThat(changes(
                        steps(says.formatted("Sit down.") + headset + "{'type': 'trial'}"),
                        steps(headset + says.formatted("Now lift both controllers.") + "{'type': 'trial'}")))
                .extracting(change -> change.substring(0, change.indexOf(' ')))
                .containsExactly("Removed", "Added");
    }

    @Test
    void twoNewItemsThatTheFormsNamedAlikeAreBothKept() {
        Editing base = Editing.of(COMFORT);
        String add = "add-text:questionnaires[0].items";
        ObjectNode merged = new CatchUp(
                        base.sheet(),
                        base.copy().press(add, "").sheet(),
                        base.copy().press(add, "").sheet())
                .merged(new SentForm(Map.of()));
        assertThat(new Editing(merged, Catalogue.builtIn()).file()).containsSubsequence("\"c\"", "\"q4\"", "\"q5\"");
    }

    @Test
    void importingItemsAgainKeepsWhatTheTableDoesNotSayAndEachReversalWithItsQuestion() {
        Editing editing = Editing.of(COMFORT)
                .type("questionnaires[0].items[2].private", "true")
                .type("questionnaires[0].items[2].max", "5");
        importItems(editing, "text\nIs this new?\nA?\nB?\nC?");
        importItems(editing, "id,text\na,Ah?\nb,Beh?\nc,Zeh?");
        Study study = editing.read();
        assertThat(study.statedPrivacy("comfort", "c")).contains(true);
        assertThat(study.questionnaire("comfort").orElseThrow().item("c").orElseThrow())
                .extracting(Item::text, Item::max)
                .containsExactly("Zeh?", 5.0);
        assertThat(study.questionnaire("comfort").orElseThrow().scores().get(0).formula())
                .isEqualTo("mean of a, b (reversed)");
    }
}
