package org.stridelab.runtime.panels;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stridelab.runtime.scene.Picture;

/** The buttons at the foot of a panel. They stand in the same places however wide it is. */
final class ButtonRow {
    static final int HEIGHT = 108;

    private static final int GAP = 20;
    private static final int LABEL_SIZE = 44;

    /** {@code x} is its centre's distance from the row's. */
    record Place(Typeface typeface, Answer answer, String label, TextLine text, float x, int width, boolean main) {
        void paint(Canvas canvas, float rowY, boolean enabled) {
            int ground = main ? Palette.ACCENT : answer == Answer.STOP_NOW ? 0xFFC93A4C : Palette.PLAIN;
            int ink = main ? Palette.DARK : Palette.WHITE;
            float centre = canvas.width() / 2f + x;
            canvas.box(enabled ? ground : Palette.DIMMED, centre - width / 2f, rowY - HEIGHT / 2f, width, HEIGHT, 24)
                    .centre(enabled ? ink : Palette.DIMMED_INK, text, centre, rowY);
        }

        /** The button alone, in these colours and a little larger. */
        Picture cover(int ground, int ink, int larger, float pixelsPerM) {
            int grown = 2 * Canvas.RIM + larger;
            return typeface.canvas(width + grown, HEIGHT + grown)
                    .background(ground, 24 + larger / 2f)
                    .centre(ink, text, (width + grown) / 2f, (HEIGHT + grown) / 2f)
                    .finish(pixelsPerM, label);
        }

        Panel.Button button(float pixelsPerM) {
            return new Panel.Button(answer, x / pixelsPerM, cover(Palette.WHITE, Palette.DARK, 8, pixelsPerM));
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
                            typeface,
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
                                        .width()
                                + 40))
                .toArray();
        double share = Math.min(
                1,
                (Page.TEXT_WIDTH - GAP * (answers.size() - 1))
                        / DoubleStream.of(wanted).sum());
        return DoubleStream.of(wanted).mapToInt(width -> (int) (width * share)).toArray();
    }
}
