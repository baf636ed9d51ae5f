package org.stridelab.runtime.panels;

import org.stridelab.runtime.scene.Lettering;
import org.stridelab.runtime.scene.Picture;

/** Paints single lines of text. */
public record Signs(Typeface typeface) implements Lettering {
    private static final int HEIGHT = 112;
    private static final float TEXT_SIZE = 58;
    private static final int BACKING = 0xD8142130;

    @Override
    public Picture label(String text, float heightM) {
        TextLine line = typeface.fitted(text, TEXT_SIZE, true, 1500);
        int width = (int) line.width() + HEIGHT;
        return strip(width).centre(Palette.WHITE, line, width / 2f, HEIGHT / 2f).finish(HEIGHT / heightM, text);
    }

    @Override
    public Picture blank(float widthM, float heightM) {
        return strip(Math.round(HEIGHT * widthM / heightM)).finish(HEIGHT / heightM, "");
    }

    @Override
    public Picture lettering(String text, float widthM, float heightM) {
        int height = 160;
        TextLine line = typeface.fitted(text, 0.76f * height, true, Math.min(2000, height * widthM / heightM));
        int width = (int) line.width() + 4 * Canvas.RIM;
        return typeface.canvas(width, height)
                .centre(Palette.WHITE, line, width / 2f, height / 2f)
                .finish(height / heightM, text);
    }

    @Override
    public Picture disc() {
        return typeface.canvas(256, 256).background(BACKING, 128).finish(256, "");
    }

    private Canvas strip(int width) {
        return typeface.canvas(width, HEIGHT).background(BACKING, HEIGHT / 2f);
    }
}
