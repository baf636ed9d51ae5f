package org.stridelab.browser.text;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.runtime.panels.Canvas;
import org.stridelab.runtime.panels.TextLine;
import org.stridelab.runtime.panels.Typeface;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSPromise;

/** Inter, which the server sends, behind a font that a study names. What both lack comes from the browser's other fonts. */
public final class CanvasTypeface implements Typeface {
    /** No font has a glyph for it. */
    private static final String NO_CHARACTER = new String(Character.toChars(0x10FFFD));

    private final Pen pen = Pen.open(1, 1);
    /** As CSS lists them, with a comma after each. */
    private final String first;

    private CanvasTypeface(String family) {
        first = family.isEmpty() ? "" : "\"" + family.replaceAll("[\"\\\\\\n]", "") + "\",";
    }

    /** Waits for Inter. If it does not come, the browser's own font stands in. */
    public static Typeface open() {
        loadInter().await();
        return new CanvasTypeface("");
    }

    @Override
    public Typeface withFamily(String family) {
        return new CanvasTypeface(family);
    }

    /** A browser does not list its fonts, but one that is there has other widths than what would stand in for it. */
    @Override
    public boolean hasFamily() {
        String sample = "Wide mill 01 漢字 あ 한 אב عربي ไทย";
        return first.isEmpty()
                || Stream.of("monospace", "serif")
                        .anyMatch(
                                other -> widthOf(sample, "64px " + first + other) != widthOf(sample, "64px " + other));
    }

    @Override
    public int[] lacks(String text) {
        pen.setFont(font(200, false));
        String box = pen.outlineOf(NO_CHARACTER);
        return text.codePoints()
                .distinct()
                .filter(character -> character > 0x7F
                        && pen.outlineOf(new String(Character.toChars(character)))
                                .equals(box))
                .toArray();
    }

    @Override
    public TextLine line(String text, float size, boolean isBold) {
        String plain = plain(text);
        return line(plain, size, isBold, !startsRightToLeft(plain));
    }

    @Override
    public List<TextLine> wrapped(String paragraph, float size, float width) {
        String text = plain(paragraph);
        boolean leftToRight = !startsRightToLeft(text);
        pen.setFont(font(size, false));
        return LineBreaks.of(text, at -> startsWord(text, at), part -> pen.widthOf(part) <= width).stream()
                .map(part -> line(part, size, false, leftToRight))
                .toList();
    }

    @Override
    public Canvas canvas(int width, int height) {
        return new OffScreenCanvas(width, height);
    }

    private TextLine line(String text, float size, boolean isBold, boolean leftToRight) {
        String font = font(size, isBold);
        return new CanvasLine(text, font, size, (float) widthOf(text, font), leftToRight);
    }

    private double widthOf(String text, String font) {
        pen.setFont(font);
        return pen.widthOf(text);
    }

    private String font(float size, boolean isBold) {
        return (isBold ? "600 " : "400 ") + size + "px " + first + "\"Stridelab Inter\",sans-serif";
    }

    @JSBody(
            params = "text",
            script = "return text.normalize('NFC').replace(/\\r\\n|[\\t-\\r\\x85\\u2028\\u2029]/g, ' ').trimEnd();")
    private static native String plain(String text);

    /** By its first letter, as Unicode has it. */
    @JSBody(params = "text", script = """
            var letter = new RegExp('[\\\\p{L}\\\\u200e\\\\u200f]', 'u').exec(text);
            return !!letter && /[\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\ud802\\ud803\\ud83a\\ud83b]/.test(letter[0]);""")
    private static native boolean startsRightToLeft(String text);

    @JSBody(
            params = {"text", "at"},
            script =
                    "return !!Intl.Segmenter && new Intl.Segmenter('th', {granularity: 'word'}).segment(text).containing(at).index === at;")
    private static native boolean startsWord(String text, int at);

    @JSBody(script = """
            return Promise.allSettled([['Regular', '400'], ['SemiBold', '600']].map(function(face) {
                var font = new FontFace('Stridelab Inter', 'url(/vr/Inter-' + face[0] + '.otf)', {weight: face[1]});
                document.fonts.add(font);
                return font.load();
            }));""")
    private static native JSPromise<JSObject> loadInter();
}
