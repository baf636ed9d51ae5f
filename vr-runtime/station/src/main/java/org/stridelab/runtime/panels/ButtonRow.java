package org.stridelab.runtime.panels;

import java.awt.font.TextLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stridelab.runtime.scene.Picture;

/** The buttons at the foot of a panel. They stand in the same places however wide it is. */
final class ButtonRow {
    static final int HEIGHT = 108;
    static final int PLAIN = 0xFF34495F;
    static final int DIMMED = 0xFF1F2F41;
    static final int DIMMED_INK = 0xFF62768A;

    private static final int GAP = 20;
    private static final int LABEL_SIZE = 44;

    /** {@code x} is its centre's distance from the row's. */
    record Place(Answer answer, String label, TextLayout text, float x, int width, boolean main) {
        void paint(Sheet sheet, float rowY, boolean enabled) {
            int ground = main ? Sheet.ACCENT : answer == Answer.STOP_NOW ? 0xFFC93A4C : PLAIN;
            int ink = main ? Sheet.DARK : Sheet.WHITE;
            float centre = sheet.width() / 2f + x;
            sheet.box(enabled ? ground : DIMMED, centre - width / 2f, rowY - HEIGHT / 2f, width, HEIGHT, 24)
                    .centre(enabled ? ink : DIMMED_INK, text, centre, rowY);
        }

        /** The button alone, in these colours and a little larger. */
        Picture cover(int ground, int ink, int larger, float pixelsPerM) {
            int grown = 2 * Sheet.RIM + larger;
            return new Sheet(width + grown, HEIGHT + grown)
                    .background(ground, 24 + larger / 2f)
                    .centre(ink, text, (width + grown) / 2f, (HEIGHT + grown) / 2f)
                    .finish(pixelsPerM, label);
        }

        Panel.Button button(float pixelsPerM) {
            return new Panel.Button(answer, x / pixelsPerM, cover(Sheet.WHITE, Sheet.DARK, 8, pixelsPerM));
        }
    }

    private ButtonRow() {}

    static List<Place> of(List<Answer> answers, Typeface typeface, Phrases phrases) {
        List<Place> places = new ArrayList<>();
        int[] widths = widths(answers, typeface, phrases);
        int right = Page.WIDTH - Page.MARGIN;
        for (int index = answers.size() - 1; index >= 0; index--) {
            Answer answer = answers.get(index);
            int width = widths[index];
            int left = answer == Answer.STOP ? Page.MARGIN : right - width;
            right -= width + GAP;
            String label = phrases.say(answer.phrase());
            places.add(
                    0,
                    new Place(
                            answer,
                            label,
                            typeface.fitted(label, LABEL_SIZE, true, width - 36f),
                            left + (width - Page.WIDTH) / 2f,
                            width,
                            index == answers.size() - 1 && answer != Answer.STOP));
        }
        return places;
    }

    /** A button grows with its label, as far as the row allows. */
    private static int[] widths(List<Answer> answers, Typeface typeface, Phrases phrases) {
        double[] wanted = IntStream.range(0, answers.size())
                .mapToDouble(index -> Math.max(
                        index == answers.size() - 1 && answers.get(index) != Answer.STOP ? 320 : 240,
                        typeface.line(phrases.say(answers.get(index).phrase()), LABEL_SIZE, true)
                                        .getAdvance()
                                + 40))
                .toArray();
        double share = Math.min(
                1,
                (Page.TEXT_WIDTH - GAP * (answers.size() - 1))
                        / DoubleStream.of(wanted).sum());
        return DoubleStream.of(wanted).mapToInt(width -> (int) (width * share)).toArray();
    }
}
