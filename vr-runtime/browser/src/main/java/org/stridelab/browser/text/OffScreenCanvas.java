package org.stridelab.browser.text;

import org.stridelab.runtime.panels.Canvas;
import org.stridelab.runtime.panels.TextLine;
import org.stridelab.runtime.scene.Picture;

final class OffScreenCanvas implements Canvas {
    /** Half of Inter's ascent less its descent, as a share of its size. */
    private static final float BASELINE_BELOW_MIDDLE = 0.3636f;

    private final Pen pen;
    private final int width;
    private final int height;

    OffScreenCanvas(int width, int height) {
        this.width = width;
        this.height = height;
        pen = Pen.open(width, height);
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public Canvas box(int argb, float x, float y, float across, float down, float radius) {
        pen.setFillStyle(colour(argb));
        pen.beginPath();
        pen.roundRect(x, y, across, down, radius);
        pen.fill();
        return this;
    }

    @Override
    public Canvas ring(int argb, float inset, float thickness, float radius) {
        pen.setStrokeStyle(colour(argb));
        pen.setLineWidth(thickness);
        pen.beginPath();
        pen.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, radius);
        pen.stroke();
        return this;
    }

    @Override
    public Canvas write(int argb, TextLine text, float left, float middle) {
        CanvasLine line = (CanvasLine) text;
        pen.setFillStyle(colour(argb));
        pen.setFont(line.font());
        pen.setDirection(line.isLeftToRight() ? "ltr" : "rtl");
        pen.fillText(line.text(), left, middle + BASELINE_BELOW_MIDDLE * line.size());
        return this;
    }

    @Override
    public Picture finish(float pixelsPerM, String words) {
        return new Picture(pen.pixels().copyToJavaArray(), width, pixelsPerM, words);
    }

    private static String colour(int argb) {
        return "rgba(" + (argb >> 16 & 0xFF) + "," + (argb >> 8 & 0xFF) + "," + (argb & 0xFF) + ","
                + (argb >>> 24) / 255.0 + ")";
    }
}
