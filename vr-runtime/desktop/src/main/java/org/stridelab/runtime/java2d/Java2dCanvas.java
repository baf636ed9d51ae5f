package org.stridelab.runtime.java2d;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.TextLayout;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import org.stridelab.runtime.panels.Canvas;
import org.stridelab.runtime.panels.TextLine;
import org.stridelab.runtime.scene.Picture;

final class Java2dCanvas implements Canvas {
    private final BufferedImage image;
    private final Graphics2D pen;

    Java2dCanvas(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    @Override
    public Canvas box(int argb, float x, float y, float width, float height, float radius) {
        pen.setColor(new Color(argb, true));
        pen.fill(new RoundRectangle2D.Float(x, y, width, height, 2 * radius, 2 * radius));
        return this;
    }

    @Override
    public Canvas ring(int argb, float inset, float thickness, float radius) {
        pen.setColor(new Color(argb, true));
        pen.setStroke(new BasicStroke(thickness));
        pen.draw(new RoundRectangle2D.Float(
                inset, inset, width() - 2 * inset, height() - 2 * inset, 2 * radius, 2 * radius));
        return this;
    }

    @Override
    public int width() {
        return image.getWidth();
    }

    @Override
    public int height() {
        return image.getHeight();
    }

    @Override
    public Canvas write(int argb, TextLine text, float left, float middle) {
        TextLayout line = ((Java2dLine) text).layout();
        pen.setColor(new Color(argb, true));
        line.draw(pen, left, middle + (line.getAscent() - line.getDescent()) / 2);
        return this;
    }

    @Override
    public Picture finish(float pixelsPerM, String words) {
        pen.dispose();
        return new Picture(
                ((DataBufferInt) image.getRaster().getDataBuffer()).getData(), image.getWidth(), pixelsPerM, words);
    }
}
