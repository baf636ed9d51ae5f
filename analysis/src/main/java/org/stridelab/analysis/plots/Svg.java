package org.stridelab.analysis.plots;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.Decimals;

/** A drawing. Attributes are given as a name, its value, the next name, and so on; all text is escaped. */
final class Svg {
    static final String INK = "#17232b";
    static final String MUTED = "#566670";
    static final String GRID = "#e3e8ea";

    static final double LINE_HEIGHT = 16;

    private static final String MARK = "#53309d";
    private static final int FONT_SIZE = 13;
    private static final double MIN_MARK_WIDTH = 480;

    /** Where a line may end: after a space, or after what joins the parts of a name. */
    private static final Pattern BREAK = Pattern.compile("(?<=[ +_-])");

    private static final int MARK_HEIGHT = 22;

    private final StringBuilder body = new StringBuilder();

    /** An upper estimate, since the viewer chooses the font. */
    static double widthOf(String text) {
        return FONT_SIZE * text.codePoints().mapToDouble(Svg::widthOf).sum();
    }

    static double widest(List<String> lines) {
        return lines.stream().mapToDouble(Svg::widthOf).max().orElse(0);
    }

    private static double widthOf(int letter) {
        if (letter > 0x2e80 || "mwMW@%".indexOf(letter) >= 0) {
            return 1.05;
        }
        return Character.isUpperCase(letter) || letter > 0x370
                ? 0.8
                : " ijlft.,:;'()-".indexOf(letter) >= 0 ? 0.38 : 0.62;
    }

    /** In lines no wider than this. Nothing is cut, since two names can differ in any letter. */
    static List<String> wrapped(String text, double width) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (String word : BREAK.splitAsStream(text).toList()) {
            for (String piece : widthOf(word.strip()) <= width
                    ? List.of(word)
                    : word.codePoints().mapToObj(Character::toString).toList()) {
                if (!line.isEmpty() && widthOf((line + piece).strip()) > width) {
                    lines.add(line.toString().strip());
                    line.setLength(0);
                }
                line.append(piece);
            }
        }
        lines.add(line.toString().strip());
        return lines;
    }

    static String number(double value) {
        return Decimals.formatScaled(Math.round(value * 100), 2);
    }

    static String point(double x, double y) {
        return number(x) + " " + number(y);
    }

    Svg shape(String tag, Object... attributes) {
        begin(body, tag, attributes).append("/>");
        return this;
    }

    /** A path that is not filled. */
    Svg stroke(CharSequence path, String colour, double width, Object... attributes) {
        begin(body, "path", "d", path, "fill", "none", "stroke", colour, "stroke-width", width);
        append(body, attributes).append("/>");
        return this;
    }

    Svg line(double x1, double y1, double x2, double y2, String colour, double width) {
        return stroke("M" + point(x1, y1) + "L" + point(x2, y2), colour, width);
    }

    /** {@code y} is the baseline, and {@code anchor} start, middle or end. */
    Svg text(double x, double y, String anchor, String text, Object... attributes) {
        group(attributes);
        begin(body, "text", "x", x, "y", y, "text-anchor", anchor)
                .append('>')
                .append(escaped(text))
                .append("</text>");
        return endGroup();
    }

    /** {@code y} is the first line's baseline. */
    Svg lines(double x, double y, String anchor, List<String> lines, Object... attributes) {
        for (int line = 0; line < lines.size(); line++) {
            text(x, y + line * LINE_HEIGHT, anchor, lines.get(line), attributes);
        }
        return this;
    }

    /** Writes it at the top, and returns where it ends. */
    double heading(String text, double width) {
        // It is bold, which is a tenth wider.
        List<String> lines = wrapped(text, (width - 16) / 1.1);
        lines(8, 16, "start", lines, "font-weight", "bold");
        return 8 + LINE_HEIGHT * lines.size();
    }

    Svg group(Object... attributes) {
        begin(body, "g", attributes).append('>');
        return this;
    }

    /** Begins a group of which only a rectangle shows. Its id follows from its corners, so drawings on one page cannot clash. */
    Svg clipped(double left, double top, double right, double bottom) {
        String id = "clip_" + (point(left, top) + " " + point(right, bottom)).replace(' ', '_');
        begin(body, "clipPath", "id", id).append('>');
        shape("rect", "x", left, "y", top, "width", right - left, "height", bottom - top);
        body.append("</clipPath>");
        return group("clip-path", "url(#" + id + ")");
    }

    Svg endGroup() {
        body.append("</g>");
        return this;
    }

    String elements() {
        return body.toString();
    }

    String finish(double drawnWidth, double drawnHeight, PlotCaption caption) {
        Svg marks = new Svg();
        double width = drawnWidth;

        // Marks are bold, which is a tenth wider.
        List<String> lines = caption.marks().stream()
                .flatMap(mark -> wrapped(mark, (Math.max(drawnWidth, MIN_MARK_WIDTH) - 16) / 1.1).stream())
                .toList();
        int top = -MARK_HEIGHT * lines.size();
        for (int line = 0; line < lines.size(); line++) {
            width = Math.max(width, 1.1 * widthOf(lines.get(line)) + 16);
            marks.text(8, top + 17 + line * MARK_HEIGHT, "start", lines.get(line), "fill", MARK, "font-weight", "bold");
        }
        double height = drawnHeight - top;
        StringBuilder whole = new StringBuilder();
        String title = String.join(". ", caption.marks()) + (top < 0 ? ". " : "") + caption.title();
        begin(whole, "svg", "xmlns", "http://www.w3.org/2000/svg", "role", "img", "aria-label", title);
        append(whole, "viewBox", point(0, top) + " " + point(width, height), "width", width, "height", height);
        append(whole, "font-family", "Helvetica, Arial, sans-serif", "font-size", FONT_SIZE, "fill", INK);
        begin(whole.append('>'), "rect", "y", top, "width", width, "height", height, "fill", "#fff");
        return whole.append("/>")
                .append(marks.body)
                .append(body)
                .append("</svg>")
                .toString();
    }

    private static StringBuilder begin(StringBuilder out, String tag, Object... attributes) {
        return append(out.append('<').append(tag), attributes);
    }

    private static StringBuilder append(StringBuilder out, Object... attributes) {
        for (int at = 0; at < attributes.length; at += 2) {
            Object value = attributes[at + 1];
            out.append(' ')
                    .append(attributes[at])
                    .append("=\"")
                    .append(value instanceof Number number ? number(number.doubleValue()) : escaped(value.toString()))
                    .append('"');
        }
        return out;
    }

    private static String escaped(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(letter -> {
            if ("<>&\"".indexOf(letter) >= 0) {
                out.append("&#").append(letter).append(';');
            } else {
                boolean forbiddenInXml = letter < ' '
                        || letter == 0xfffe
                        || letter == 0xffff
                        || Character.getType(letter) == Character.SURROGATE;
                out.appendCodePoint(forbiddenInXml ? ' ' : letter);
            }
        });
        return out.toString();
    }
}
