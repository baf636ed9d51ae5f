package org.stridelab.browser.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineBreaksTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            one two three;             7; one two|three
            one   two;                 4; one|two
            well-known -5;             7; well-|known|-5
            unbreakable at all;        5; unbre|akabl|e at|all
            Vous allez bien ? Oui;     15; Vous allez|bien ? Oui
            腕を振ると、前へ進みます。; 5; 腕を振る|と、前へ進|みます。
            「開始」を押す;            1; 「|開|始|」|を|押|す
            按下「开始」键;            3; 按下|「开|始」键
            שלום עולם גדול;            9; שלום עולם|גדול
            """)
    void aParagraphBreaksWhereItsScriptAllows(String text, int width, String lines) {
        assertThat(String.join("|", LineBreaks.of(text, at -> false, line -> line.length() <= width)))
                .isEqualTo(lines);
    }

    @Test
    void thaiBreaksBetweenTheWordsOfADictionary() {
        assertThat(LineBreaks.of("แกว่งแขนเดิน", Set.of(5, 8)::contains, line -> line.length() <= 7))
                .containsExactly("แกว่ง", "แขนเดิน");
    }

    @Test
    void aLetterKeepsItsMarksAndBothItsHalves() {
        assertThat(LineBreaks.of("ab\u0301c𝒳d", at -> false, line -> line.length() <= 2))
                .containsExactly("a", "b\u0301", "c", "𝒳", "d");
    }
}
