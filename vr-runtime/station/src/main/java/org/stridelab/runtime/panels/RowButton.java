package org.stridelab.runtime.panels;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stridelab.runtime.scene.Picture;

/** A button at the foot of a panel. It stands in the same place however wide that is: {@code x} from the row's centre. */
record RowButton(Typeface typeface, Answer answer, String label, TextLine text, float x, int width, boolean main) {
    static final int HEIGHT = 108;

    private static final int GAP = 20;
    private static final int LABEL_SIZE = 44;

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
        Picture lit = cover(Palette.WHITE, Palette.DARK, 8, pixelsPerM);
        return new Panel.Button(answer, 0, x / pixelsPerM, 0, lit.widthM(), lit.heightM() + 0.03f, lit);
    }

    static List<RowButton> row(List<Answer> answers, Typeface typeface, Phrases phrases) {
        List<RowButton> row = new ArrayList<>();
        int[] widths = widths(answers, typeface, phrases);
        int right = Page.WIDTH - Page.MARGIN;
        for (int index = answers.size() - 1; index >= 0; index--) {
            Answer answer = answers.get(index);
            int width = widths[index];
            int left = answer == Answer.STOP ? Page.MARGIN : right - width;
            right -= width + GAP;
            String label = phrases.say(answer.phrase());
            row.add(
                    0,
                    new RowButton(
                            typeface,
                            answer,
                            label,
                            typeface.fitted(label, LABEL_SIZE, true, width - 36f),
                            left + (width - Page.WIDTH) / 2f,
                            width,
                            index == answers.size() - 1 && answer != Answer.STOP));
        }
        return row;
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
