package org.stridelab.runtime.panels;

import org.stridelab.runtime.scene.Picture;

/** A picture while it is being painted, in pixels from its top left corner. */
public interface Canvas {
    /** A clear rim keeps a picture's edges smooth at any angle. */
    int RIM = 4;

    int width();

    int height();

    Canvas box(int argb, float x, float y, float width, float height, float radius);

    /** A rounded line of this thickness, whose middle is so far inside the edges. */
    Canvas ring(int argb, float inset, float thickness, float radius);

    Canvas write(int argb, TextLine line, float left, float middle);

    /** Ends the painting. {@code words} are all that is written on it. */
    Picture finish(float pixelsPerM, String words);

    default Canvas background(int argb, float radius) {
        return box(argb, RIM, RIM, width() - 2f * RIM, height() - 2f * RIM, radius);
    }

    default Canvas centre(int argb, TextLine line, float x, float y) {
        return write(argb, line, x - line.width() / 2, y);
    }
}
