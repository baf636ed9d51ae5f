package org.stridelab.browser.text;

import org.stridelab.runtime.panels.TextLine;

/** A line without spaces at its end, in a font as CSS names it. */
record CanvasLine(String text, String font, float size, float width, boolean isLeftToRight) implements TextLine {
    @Override
    public float visibleWidth() {
        return width;
    }
}
