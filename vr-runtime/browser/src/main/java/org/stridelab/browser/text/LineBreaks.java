package org.stridelab.browser.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Breaks a paragraph into lines, which a canvas cannot do by itself. */
final class LineBreaks {
    private static final String NEVER_FIRST = ",.;:!?%)]}、。，．・：；？！）］｝〉》」』】〕〗〙ー々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ’”…";
    private static final String NEVER_LAST = "([{（［｛〈《「『【〔〖〘‘“";

    private LineBreaks() {}

    /**
     * A word that is wider than a line is broken where it must be.
     *
     * @param startsWord whether a word starts at an index, for scripts such as Thai, which only a dictionary can tell
     */
    static List<String> of(String text, IntPredicate startsWord, Predicate<String> fits) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = lastThatFits(text, start, at -> mayBreak(text, at, startsWord), fits);
            if (end == start) {
                end = Math.max(
                        text.offsetByCodePoints(start, 1),
                        lastThatFits(text, start, at -> !joins(text.charAt(at)), fits));
            }
            lines.add(text.substring(start, end).stripTrailing());
            start = end;
        }
        return lines;
    }

    private static int lastThatFits(String text, int start, IntPredicate allowed, Predicate<String> fits) {
        int end = start;
        for (int at = start + 1; at <= text.length(); at++) {
            if (at == text.length() || allowed.test(at)) {
                if (!fits.test(text.substring(start, at).stripTrailing())) {
                    break;
                }
                end = at;
            }
        }
        return end;
    }

    private static boolean mayBreak(String text, int at, IntPredicate startsWord) {
        char before = text.charAt(at - 1);
        char after = text.charAt(at);
        if (after == ' ' || joins(after) || NEVER_FIRST.indexOf(after) >= 0 || NEVER_LAST.indexOf(before) >= 0) {
            return false;
        }
        return isGap(before, after)
                || isIdeographic(before)
                || isIdeographic(after)
                || (hasNoSpaces(after) && startsWord.test(at));
    }

    private static boolean isGap(char before, char after) {
        return before == ' ' || before == '\u200B' || ("-‐–—".indexOf(before) >= 0 && Character.isLetter(after));
    }

    private static boolean joins(char character) {
        int type = Character.getType(character);
        return Character.isLowSurrogate(character)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.FORMAT;
    }

    /** Chinese and Japanese, with their punctuation. */
    private static boolean isIdeographic(char character) {
        return (character >= 0x2E80 && character <= 0x9FFF)
                || (character >= 0xF900 && character <= 0xFAFF)
                || (character >= 0xFF00 && character <= 0xFFEF);
    }

    /** Thai, Lao, Burmese and Khmer. */
    private static boolean hasNoSpaces(char character) {
        return (character >= 0x0E00 && character <= 0x0EFF)
                || (character >= 0x1000 && character <= 0x109F)
                || (character >= 0x1780 && character <= 0x17FF);
    }
}
