package org.stridelab.runtime.panels;

import java.awt.font.TextLayout;
import org.stridelab.runtime.scene.Picture;

/** Paints single lines of text. */
public record Signs(Typeface typeface) {
    private static final int HEIGHT = 112;
    private static final float TEXT_SIZE = 58;
    private static final int BACKING = 0xD8142130;

    /** White words on a dark, rounded strip. */
    public Picture label(String text, float heightM) {
        TextLayout line = typeface.fitted(text, TEXT_SIZE, true, 1500);
        int width = (int) line.getAdvance() + HEIGHT;
        return strip(width).centre(Sheet.WHITE, line, width / 2f, HEIGHT / 2f).finish(HEIGHT / heightM, text);
    }

    /** Such a strip for digits to be laid on, with a coin at its left end if wanted. */
    public Picture blank(float widthM, float heightM, boolean withCoin) {
        Sheet sheet = strip(Math.round(HEIGHT * widthM / heightM));
        if (withCoin) {
            sheet.box(0xFFF5A81C, 26, 26, 60, 60, 30).box(0xFFFFD640, 34, 34, 44, 44, 22);
        }
        return sheet.finish(HEIGHT / heightM, "");
    }

    /** White words alone, as large as a space allows. */
    public Picture lettering(String text, float widthM, float heightM) {
        int height = 160;
        TextLayout line = typeface.fitted(text, 0.76f * height, true, Math.min(2000, height * widthM / heightM));
        int width = (int) line.getAdvance() + 4 * Sheet.RIM;
        return new Sheet(width, height)
                .centre(Sheet.WHITE, line, width / 2f, height / 2f)
                .finish(height / heightM, text);
    }

    /** A dark disc, a metre across. */
    public Picture disc() {
        return new Sheet(256, 256).background(BACKING, 128).finish(256, "");
    }

    private static Sheet strip(int width) {
        return new Sheet(width, HEIGHT).background(BACKING, HEIGHT / 2f);
    }
}
