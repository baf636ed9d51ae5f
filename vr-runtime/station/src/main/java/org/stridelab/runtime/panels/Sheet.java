package org.stridelab.runtime.panels;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.TextLayout;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import org.stridelab.runtime.scene.Picture;

/** A picture while it is being painted. It has a clear rim, so that its edges stay smooth at any angle. */
final class Sheet {
    static final int RIM = 4;
    static final int DARK = 0xF8142130;
    static final int WHITE = 0xFFFFFFFF;
    static final int ACCENT = 0xFF4FE0CB;

    private final BufferedImage image;
    private final Graphics2D pen;

    Sheet(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB_PRE);
        pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    Sheet background(int argb, float radius) {
        return box(argb, RIM, RIM, image.getWidth() - 2f * RIM, image.getHeight() - 2f * RIM, radius);
    }

    Sheet box(int argb, float x, float y, float width, float height, float radius) {
        pen.setColor(new Color(argb, true));
        pen.fill(new RoundRectangle2D.Float(x, y, width, height, 2 * radius, 2 * radius));
        return this;
    }

    /** A line just inside the rim. */
    Sheet ring(int argb, float thickness, float radius) {
        float inset = RIM + thickness / 2 - 2;
        pen.setColor(new Color(argb, true));
        pen.setStroke(new BasicStroke(thickness));
        pen.draw(new RoundRectangle2D.Float(
                inset, inset, image.getWidth() - 2 * inset, image.getHeight() - 2 * inset, 2 * radius, 2 * radius));
        return this;
    }

    int width() {
        return image.getWidth();
    }

    Sheet write(int argb, TextLayout line, float left, float middle) {
        pen.setColor(new Color(argb, true));
        line.draw(pen, left, middle + (line.getAscent() - line.getDescent()) / 2);
        return this;
    }

    Sheet centre(int argb, TextLayout line, float x, float y) {
        return write(argb, line, x - line.getAdvance() / 2, y);
    }

    Picture finish(float pixelsPerM, String words) {
        pen.dispose();
        return new Picture(
                ((DataBufferInt) image.getRaster().getDataBuffer()).getData(), image.getWidth(), pixelsPerM, words);
    }
}
