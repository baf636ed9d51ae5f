package org.stridelab.runtime.panels;

import java.util.List;
import java.util.stream.Stream;

/** Text that is broken into lines of a width. */
record TextBlock(List<TextLine> lines, float size, float width) {
    /** Where a line stands in the width. */
    enum Side {
        /** Where its script begins. */
        START,
        LEFT,
        CENTRE,
        RIGHT
    }

    private static final float LEADING = 1.3f;

    static TextBlock of(Typeface typeface, String text, float size, float width) {
        return new TextBlock(
                text.lines()
                        .filter(paragraph -> !paragraph.isBlank())
                        .flatMap(paragraph -> typeface.wrapped(paragraph, size, width).stream())
                        .toList(),
                size,
                width);
    }

    /** In the largest size at which it is no higher than wanted, but never smaller than can be read. */
    static TextBlock fitted(Typeface typeface, String text, int largest, int smallest, float width, int height) {
        TextBlock block = of(typeface, text, largest, width);
        for (int size = largest - 2; size >= smallest && block.height() > height; size -= 2) {
            block = of(typeface, text, size, width);
        }
        return block;
    }

    /** Whether no word has to be broken. */
    static boolean keepsWords(Typeface typeface, String text, float size, float width) {
        return Stream.of(text.split("\\s+"))
                .allMatch(word -> typeface.line(word, size, false).width() <= width);
    }

    int height() {
        return Math.round(lines.size() * size * LEADING);
    }

    void paint(Canvas canvas, int colour, float left, float top, Side side) {
        float middle = top + size * LEADING / 2;
        for (TextLine line : lines) {
            float spare = width - line.visibleWidth();
            float indent = switch (side) {
                case START -> line.isLeftToRight() ? 0 : spare;
                case LEFT -> 0;
                case CENTRE -> spare / 2;
                case RIGHT -> spare;
            };
            canvas.write(colour, line, left + indent, middle);
            middle += size * LEADING;
        }
    }
}
