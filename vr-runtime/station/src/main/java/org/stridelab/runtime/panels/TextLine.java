package org.stridelab.runtime.panels;

/** A line of text that a {@link Typeface} has laid out. */
public interface TextLine {
    float width();

    /** Without the spaces at its end. */
    float visibleWidth();

    boolean isLeftToRight();
}
