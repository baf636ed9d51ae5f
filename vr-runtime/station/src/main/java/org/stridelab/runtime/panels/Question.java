package org.stridelab.runtime.panels;

import java.util.List;
import java.util.Set;

/**
 * What a panel asks.
 *
 * @param name for the experimenter, such as "question 3 of 16"
 * @param number from 1; a lone question shows no progress
 * @param answers the buttons from left to right; the last confirms, and works only once there is something to confirm
 */
public record Question(String name, String title, String text, int number, int count, Keys keys, List<Answer> answers) {
    /** What there is to choose from. Keys are numbered from 0 in the order given. */
    public sealed interface Keys {}

    /**
     * Points in a row.
     *
     * @param labels none, one for each end, or one for each point
     * @param taken the points that cannot be chosen
     */
    public record Scale(List<String> points, List<String> labels, Set<Integer> taken) implements Keys {}

    public record Choices(List<String> choices) implements Keys {}

    /** Its keys are numbered by their place in {@link #SIGNS}. */
    public record Keypad(String hint, boolean hasPoint, boolean hasMinus) implements Keys {
        public static final char ERASE = '←';
        public static final String SIGNS = "0123456789.-" + ERASE;
    }

    public Question {
        answers = List.copyOf(answers);
    }
}
