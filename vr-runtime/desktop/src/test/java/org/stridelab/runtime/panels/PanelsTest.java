package org.stridelab.runtime.panels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.java2d.Java2dLine;
import org.stridelab.runtime.java2d.Java2dTypeface;

class PanelsTest {
    private final PanelPainter painter = new PanelPainter(Java2dTypeface.open(), Phrases.builtIn());

    @TempDir
    private Path folder;

    private Phrases read(String json) throws IOException {
        return Phrases.read("wording.json", json.replace('\'', '"'), Catalogue.builtIn());
    }

    @Test
    void anyTextIsLaidOutWholeAndWithinItsPanel() {
        Random chance = new Random(3);
        List<String> words = List.of(
                "a",
                "Łódź",
                "ἀρχή",
                "бегать",
                "Donaudampfschifffahrtsgesellschaft".repeat(3),
                "<b>",
                "שלום",
                "e\u0301",
                "\t",
                "\n",
                "\r\n");
        for (int round = 0; round < 20; round++) {
            String text = chance.ints(chance.nextInt(400), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));
            List<Page> pages = Page.of(Card.of("test", "Title", text), painter.typeface());
            List<Page.Piece> pieces = pages.stream()
                    .flatMap(page -> page.lines().stream())
                    .flatMap(line -> line.pieces().stream())
                    .toList();
            assertThat(pieces.stream()
                            .mapToInt(piece ->
                                    ((Java2dLine) piece.text()).layout().getCharacterCount())
                            .sum())
                    .isEqualTo(Normalizer.normalize(text, Normalizer.Form.NFC)
                            .lines()
                            .filter(line -> !line.isBlank())
                            .mapToInt(String::length)
                            .sum());
            assertThat(pieces).allMatch(piece -> piece.text().visibleWidth() <= Page.TEXT_WIDTH + 1);
            assertThat(pages).allMatch(page -> page.height() <= 620);
        }
    }

    @Test
    void aLongTextIsPagedAndEveryPageCanBeStopped() {
        List<Panel> pages =
                painter
                        .pages(List.of(Card.of("test", "Title", "A line.\n".repeat(18), Answer.STOP, Answer.CONTINUE)))
                        .stream()
                        .map(Supplier::get)
                        .toList();
        assertThat(pages.stream()
                        .map(page -> page.buttons().stream()
                                .map(Panel.Button::answer)
                                .toList()
                                .toString()))
                .containsExactly("[STOP, NEXT]", "[STOP, BACK, NEXT]", "[STOP, BACK, CONTINUE]");
    }

    @Test
    void buttonsNeverOverlapAndEnterNeverStops() {
        Panel panel = painter.paint(
                Card.of("test", "Title", "", Answer.STOP, Answer.SHORTER, Answer.TALLER, Answer.CONTINUE));
        for (float x = -0.5f; x < 0.5f; x += 0.001f) {
            float at = x;
            assertThat(panel.buttons().stream()
                            .filter(button -> button.holds(at, 0, 0))
                            .count())
                    .isLessThan(2);
        }
        assertThat(painter.paint(Card.of("test", "Break", "", Answer.STOP)).mainAnswer())
                .isNull();
    }

    @Test
    void anyQuestionFitsTheViewWithLargeKeysThatDoNotOverlap() {
        List<String> points =
                IntStream.rangeClosed(0, 20).mapToObj(point -> "" + 5 * point).toList();
        String longest = "Many words. ".repeat(10);
        for (Question.Keys keys : List.of(
                new Question.Scale(points, List.of(longest, longest), Set.of()),
                new Question.Scale(points, Collections.nCopies(21, "Somewhat disagree"), Set.of()),
                new Question.Scale(points.subList(0, 7), Collections.nCopies(7, "Somewhat disagree"), Set.of()),
                new Question.Choices(Collections.nCopies(12, longest)),
                new Question.Keypad("From -5 to 5", true, true))) {
            Panel panel = new QuestionPanel(
                            new Question(
                                    "test",
                                    longest,
                                    longest.repeat(4),
                                    1,
                                    2,
                                    keys,
                                    List.of(Answer.STOP, Answer.BACK, Answer.SKIP, Answer.CONFIRM)),
                            painter)
                    .blank();
            assertThat(panel.picture().heightM()).isLessThan(0.75f);
            assertThat(panel.mainAnswer())
                    .as("Enter neither skips nor goes back")
                    .isNull();
            for (Panel.Button key : panel.keys()) {
                assertThat(Math.min(key.widthM(), key.heightM())).isGreaterThan(0.03f);
                assertThat(panel.buttons())
                        .noneMatch(button -> button.holds(button.xM(), key.yM() - key.heightM() / 2 - 0.005f, 0));
                assertThat(panel.holds(Math.abs(key.xM()) + key.widthM() / 2, key.yM() + key.heightM() / 2))
                        .isTrue();
                assertThat(panel.keys().stream()
                                .filter(other -> other.holds(key.xM(), key.yM(), 0.015f))
                                .map(Panel.Button::number))
                        .containsExactly(key.number());
            }
        }
    }

    @Test
    void theRatingInATrialHasTheWordsOfTheInstrument() {
        Item fms = Instruments.find(Instruments.FMS).orElseThrow().items().get(0);
        assertThat(Stream.of("rating.text", "rating.low", "rating.high").map(Phrases.builtIn()::say))
                .containsExactly(fms.text(), fms.labels().get(0), fms.labels().get(1));
    }

    @Test
    void aWordingFileReplacesPhrasesAndIsKnownByItsContent() throws IOException {
        Phrases german = read("{'ready.run': 'Lauf {run} von {runs}', 'button.next': 'Weiter'}");
        assertThat(german.say("ready.run", "run", 2, "runs", 6)).isEqualTo("Lauf 2 von 6");
        assertThat(german.say("button.back")).isEqualTo("Back");
        assertThat(german.sha256())
                .isPresent()
                .isEqualTo(read("{\r\n 'button.next': 'Weiter',\r\n 'ready.run': 'Lauf {run} von {runs}'\r\n}")
                        .sha256())
                .isNotEqualTo(read("{'button.next': 'Vor'}").sha256());
    }

    @Test
    void aWordingFilesMistakesAreNamed() {
        assertThatThrownBy(() -> read("{'button.nxet': 'Weiter',\n'ready.run': 'Lauf {lauf}',\n'page': 3}"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("button.next", "{lauf}", "line 3");
    }

    @Test
    void longLabelsGetWiderButtonsAndFormsThatATranslationLacksAreNamed() throws IOException {
        Phrases german = read(
                "{'button.stop': 'Sitzung abbrechen', 'jump': 'Springe mit A.', 'jump.wand': 'Springe mit dem Trackpad.'}");
        Card card = Card.of("test", "Title", "", Answer.STOP, Answer.CONTINUE);
        assertThat(new PanelPainter(painter.typeface(), german)
                        .paint(card)
                        .buttons()
                        .get(0)
                        .lit()
                        .widthM())
                .isGreaterThan(1.5f * painter.paint(card).buttons().get(0).lit().widthM());
        assertThat(german.leftOutFor(Controllers.DESKTOP)).containsExactly("jump.desktop");
        assertThat(german.leftOutFor(Controllers.WAND)).isEmpty();
    }

    @Test
    void aParagraphThatFitsOnAPageIsNotSplit() {
        List<Page> pages = Page.of(
                Card.of("test", "Title", "A line.\n".repeat(6) + "Many words. ".repeat(14)), painter.typeface());
        assertThat(pages.get(0).lines()).hasSize(6);
    }

    @Test
    void aStudysFontTakesThePlaceOfTheBuiltInOne() {
        Typeface fixedWidth = painter.typeface().withFamily("monospaced");
        assertThat(fixedWidth.hasFamily()).isTrue();
        assertThat(fixedWidth.line("iiii", 44, false).width())
                .isEqualTo(fixedWidth.line("mmmm", 44, false).width())
                .isGreaterThan(painter.typeface().line("iiii", 44, false).width());
    }
}
