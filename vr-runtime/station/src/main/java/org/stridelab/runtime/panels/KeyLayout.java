package org.stridelab.runtime.panels;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a question's keys and their captions stand, in pixels from the top left of the room that they take.
 *
 * @param width that of the panel, which is wider where a scale needs it
 */
record KeyLayout(int width, int height, List<Cap> caps, List<Caption> captions) {
    /** Half of it on each side of a key belongs to the key, so a ray is never between two. */
    static final int GAP = 8;

    static final int DISPLAY_WIDTH = 500;
    static final int DISPLAY_HEIGHT = 150;

    private static final int WIDE = 1560;
    private static final int MAX_IN_NARROW_ROW = 11;
    private static final int MAX_LABELLED_IN_ROW = 7;
    private static final int KEY_HEIGHT = 140;
    private static final int FIGURE_HEIGHT = 60;
    private static final int PADDING = 24;
    private static final int MAX_LIST_HEIGHT = 570;

    /** A key with a large figure, a label, or the one above the other. */
    record Cap(
            int number,
            int x,
            int y,
            int width,
            int height,
            @Nullable TextLine figure,
            @Nullable TextBlock label,
            boolean free) {
        void paint(Canvas canvas, int ground, int ink, float left, float top) {
            canvas.box(ground, left + GAP / 2f, top + GAP / 2f, width - GAP, height - GAP, 18);
            if (figure != null) {
                canvas.centre(ink, figure, left + width / 2f, top + (label == null ? height / 2f : 50));
            }
            if (label != null) {
                label.paint(
                        canvas,
                        ink,
                        left + (width - label.width()) / 2,
                        top + (figure == null ? (height - label.height()) / 2f : PADDING + FIGURE_HEIGHT),
                        figure == null ? TextBlock.Side.START : TextBlock.Side.CENTRE);
            }
        }
    }

    record Caption(TextBlock text, int x, int y, TextBlock.Side side) {}

    static KeyLayout of(Question.Keys keys, Typeface typeface) {
        if (keys instanceof Question.Scale scale) {
            return scale.labels().size() == scale.points().size() ? labelled(scale, typeface) : row(scale, typeface);
        }
        return keys instanceof Question.Choices choices
                ? list(choices.choices(), Set.of(), typeface)
                : keypad((Question.Keypad) keys, typeface);
    }

    /** A scale is never broken into rows, which would make a step of its middle. */
    private static KeyLayout row(Question.Scale scale, Typeface typeface) {
        int count = scale.points().size();
        int width = count > MAX_IN_NARROW_ROW ? WIDE : Page.WIDTH;
        int room = width - 2 * Page.MARGIN;
        List<Caption> captions = new ArrayList<>();
        int top = 0;
        if (!scale.labels().isEmpty()) {
            int half = room / 2 - 40;
            TextBlock low = TextBlock.fitted(typeface, scale.labels().get(0), 38, 30, half, 100);
            TextBlock high = TextBlock.fitted(typeface, scale.labels().get(1), 38, 30, half, 100);
            // Above the keys, where the hand that points hides nothing.
            top = Math.max(low.height(), high.height()) + 10;
            captions.add(new Caption(low, GAP / 2, top - 10 - low.height(), TextBlock.Side.LEFT));
            captions.add(new Caption(high, room - half - GAP / 2, top - 10 - high.height(), TextBlock.Side.RIGHT));
        }
        return new KeyLayout(
                width, top + KEY_HEIGHT, caps(scale, List.of(), room, top, KEY_HEIGHT, typeface), captions);
    }

    /** Labels go on the keys of a row while they can be read there, and else the scale is a list. */
    private static KeyLayout labelled(Question.Scale scale, Typeface typeface) {
        int count = scale.points().size();
        int width = count > 5 ? WIDE : Page.WIDTH;
        int room = width - 2 * Page.MARGIN;
        int inner = room / count - PADDING;
        for (int size : List.of(36, 32)) {
            List<TextBlock> labels = scale.labels().stream()
                    .map(label -> TextBlock.of(typeface, label, size, inner))
                    .toList();
            if (count <= MAX_LABELLED_IN_ROW
                    && labels.stream().allMatch(label -> label.lines().size() <= 3)
                    && scale.labels().stream().allMatch(label -> TextBlock.keepsWords(typeface, label, size, inner))) {
                int height = 2 * PADDING + FIGURE_HEIGHT + highest(labels);
                return new KeyLayout(width, height, caps(scale, labels, room, 0, height, typeface), List.of());
            }
        }
        return list(
                IntStream.range(0, count)
                        .mapToObj(point -> scale.points().get(point) + "   "
                                + scale.labels().get(point))
                        .toList(),
                scale.taken(),
                typeface);
    }

    /** All keys are as wide, and all figures as large, so that none stands out. */
    private static List<Cap> caps(
            Question.Scale scale, List<TextBlock> labels, int room, int top, int height, Typeface typeface) {
        int count = scale.points().size();
        int width = room / count;
        double widest = scale.points().stream()
                .mapToDouble(point -> typeface.line(point, 48, true).width())
                .max()
                .orElseThrow();
        float size = (float) Math.min(count > MAX_IN_NARROW_ROW ? 38 : 48, 48 * (width - GAP - 6) / widest);
        return IntStream.range(0, count)
                .mapToObj(point -> new Cap(
                        point,
                        (room - count * width) / 2 + point * width,
                        top,
                        width,
                        height,
                        typeface.line(scale.points().get(point), size, true),
                        labels.isEmpty() ? null : labels.get(point),
                        !scale.taken().contains(point)))
                .toList();
    }

    private static KeyLayout list(List<String> texts, Set<Integer> taken, Typeface typeface) {
        KeyLayout layout = list(texts, taken, typeface, Page.WIDTH, 40);
        for (int size = 40; size >= 30 && layout.height() > MAX_LIST_HEIGHT; size -= 5) {
            layout = list(texts, taken, typeface, WIDE, size);
        }
        return layout;
    }

    /** It is read down each column. */
    private static KeyLayout list(List<String> texts, Set<Integer> taken, Typeface typeface, int width, int size) {
        int columns = texts.size() > 12 ? 3 : texts.size() > 5 ? 2 : 1;
        int rows = (texts.size() + columns - 1) / columns;
        int keyWidth = (width - 2 * Page.MARGIN) / columns;
        List<TextBlock> labels = texts.stream()
                .map(text -> TextBlock.of(typeface, text, size, keyWidth - 2.5f * PADDING))
                .toList();
        int keyHeight = Math.max(Math.min(104, MAX_LIST_HEIGHT / rows), highest(labels) + PADDING);
        return new KeyLayout(
                width,
                rows * keyHeight,
                IntStream.range(0, texts.size())
                        .mapToObj(key -> new Cap(
                                key,
                                key / rows * keyWidth,
                                key % rows * keyHeight,
                                keyWidth,
                                keyHeight,
                                null,
                                labels.get(key),
                                !taken.contains(key)))
                        .toList(),
                List.of());
    }

    /** As on a telephone, to the right of what has been typed. */
    private static KeyLayout keypad(Question.Keypad keypad, Typeface typeface) {
        int columns = keypad.hasMinus() ? 4 : 3;
        int keyWidth = 600 / columns;
        int keyHeight = 112;
        char point = keypad.hasPoint() ? '.' : ' ';
        List<String> rows = List.of("123-", "456 ", "789 ", point + "0" + Question.Keypad.ERASE + " ");
        List<Cap> caps = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns; column++) {
                char sign = rows.get(row).charAt(column);
                if (sign != ' ') {
                    caps.add(new Cap(
                            Question.Keypad.SIGNS.indexOf(sign),
                            Page.TEXT_WIDTH - (columns - column) * keyWidth,
                            row * keyHeight,
                            keyWidth,
                            keyHeight,
                            typeface.line(sign == '-' ? "−" : String.valueOf(sign), 52, true),
                            null,
                            true));
                }
            }
        }
        TextBlock hint = TextBlock.fitted(typeface, keypad.hint(), 38, 30, DISPLAY_WIDTH, 200);
        return new KeyLayout(
                Page.WIDTH,
                rows.size() * keyHeight,
                caps,
                List.of(new Caption(hint, 0, DISPLAY_HEIGHT + PADDING, TextBlock.Side.START)));
    }

    private static int highest(List<TextBlock> blocks) {
        return blocks.stream().mapToInt(TextBlock::height).max().orElse(0);
    }
}
