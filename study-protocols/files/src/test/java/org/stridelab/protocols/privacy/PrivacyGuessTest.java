package org.stridelab.protocols.privacy;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;

class PrivacyGuessTest {
    @Test
    void aColumnIsJudgedByItsHeadingAndItsValues() {
        assertSoftly(softly -> new String(Bundled.bytes(getClass(), "/roster-columns.txt"), StandardCharsets.UTF_8)
                .lines()
                .skip(1)
                .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
                .forEach(row -> softly.assertThat(PrivacyGuess.ofColumn(row.get(1), row.subList(2, row.size()))
                                .orElse("exported"))
                        .as("%s", row)
                        .contains(row.get(0))));
    }

    @Test
    void anItemIsJudgedByItsWordingItsIdAndItsRange() {
        List<Item> personal = List.of(
                number("q1", "Your student number, for course credit", 0, 1e9),
                number("q1", "Type the digits on your card", 1_000_000, 9_999_999),
                number("q1", "Number for the raffle, so that we can ring the winner", 0, 1e9),
                number("matrikel", "Für die Bescheinigung", 0, 1e8),
                text("If you would like to hear the results, leave your e-mail here"),
                text("Wie lautet Ihre Telefonnummer?"),
                text("Tell us where to send the voucher (email)"),
                text("Name"));
        List<Item> research = Stream.concat(
                        Instruments.all().stream().flatMap(instrument -> instrument.items().stream()),
                        Stream.of(
                                number("phone", "Hours on your phone per day", 0, 24),
                                number("q1", "How many steps did you take yesterday?", 0, 999_999),
                                number("q1", "In which year were you born?", 1900, 2020),
                                text("Any comments?"),
                                text("Name three things that you liked"),
                                text("Describe the street along which you walked"),
                                new Item(
                                        "q1",
                                        Item.Type.CHOICE,
                                        "Where do you live now, mostly?",
                                        0,
                                        0,
                                        0,
                                        List.of("In town", "In the country"),
                                        false)))
                .toList();
        assertSoftly(softly -> {
            personal.forEach(item ->
                    softly.assertThat(PrivacyGuess.ofItem(item)).as(item.text()).isPresent());
            research.forEach(item ->
                    softly.assertThat(PrivacyGuess.ofItem(item)).as(item.text()).isEmpty());
        });
    }

    private static Item number(String id, String text, double min, double max) {
        return new Item(id, Item.Type.NUMBER, text, min, max, 1, List.of(), false);
    }

    private static Item text(String text) {
        return new Item("q1", Item.Type.TEXT, text, 0, 0, 0, List.of(), false);
    }
}
