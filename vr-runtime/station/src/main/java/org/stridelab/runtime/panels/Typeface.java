package org.stridelab.runtime.panels;

import java.util.List;

/** The platform's fonts, which lay out text and paint it. Sizes and widths are in pixels. Any thread may use them. */
public interface Typeface {
    /** Puts a font family first, as a study can ask for. Inter is first for an empty name. */
    Typeface withFamily(String family);

    /** Whether the family that was asked for is installed. */
    boolean hasFamily();

    /** The characters of a text that no font here has, each once. */
    int[] lacks(String text);

    TextLine line(String text, float size, boolean isBold);

    /** A paragraph, broken where its script allows. */
    List<TextLine> wrapped(String paragraph, float size, float width);

    /** A clear canvas, for the lines that these fonts lay out. */
    Canvas canvas(int width, int height);

    /** A line that is made smaller until it fits. */
    default TextLine fitted(String text, float size, boolean isBold, float width) {
        TextLine line = line(text, size, isBold);
        return line.width() <= width ? line : line(text, size * width / line.width(), isBold);
    }
}
