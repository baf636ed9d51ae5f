package org.stridelab.runtime.panels;

import java.util.List;

/**
 * What a panel says, from top to bottom. Parts can be empty.
 *
 * @param name for the experimenter, such as "the instructions"
 * @param text paragraphs, a line each
 * @param figure a few large characters
 * @param table rows of two or three cells, the first row being their headings
 * @param answers from left to right; the last is the main one
 */
public record Card(
        String name, String title, String text, String figure, List<List<String>> table, List<Answer> answers) {
    public Card {
        table = List.copyOf(table);
        answers = List.copyOf(answers);
    }

    public static Card of(String name, String title, String text, Answer... answers) {
        return new Card(name, title, text, "", List.of(), List.of(answers));
    }

    public Card withFigure(String large) {
        return new Card(name, title, text, large, table, answers);
    }

    public Card withTable(List<List<String>> rows) {
        return new Card(name, title, text, figure, rows, answers);
    }
}
