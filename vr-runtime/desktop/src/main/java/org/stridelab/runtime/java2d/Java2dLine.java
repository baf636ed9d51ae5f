package org.stridelab.runtime.java2d;

import java.awt.font.TextLayout;
import org.stridelab.runtime.panels.TextLine;

/** A line as Java2D has laid it out. */
public record Java2dLine(TextLayout layout) implements TextLine {
    @Override
    public float width() {
        return layout.getAdvance();
    }

    @Override
    public float visibleWidth() {
        return layout.getVisibleAdvance();
    }

    @Override
    public boolean isLeftToRight() {
        return layout.isLeftToRight();
    }
}
