package org.stridelab.runtime.panels;

import java.util.List;
import java.util.stream.Stream;
import org.stridelab.runtime.scene.Picture;

/** A question, painted once. What has been chosen or typed is laid over that picture, and so is the button that confirms it. */
public final class QuestionPanel {
    private static final int TEXT_TOP = 150;
    private static final int MIN_TEXT_HEIGHT = 130;
    private static final int TEXT_GAP = 30;
    /** Wide, so that a ray that slips off a key meets no button. */
    private static final int ROW_GAP = 64;

    private static final int FOOT = ROW_GAP + RowButton.HEIGHT + 52;
    /** A higher panel would reach out of the view, and is shown smaller. */
    private static final int MAX_HEIGHT = 1110;

    private final Question question;
    private final Typeface typeface;
    private final KeyLayout layout;
    private final float pixelsPerM;
    private final int keysTop;
    private final int rowY;
    private final Panel blank;
    private final Panel.Button confirm;
    private final Panel.Patch confirmable;

    public QuestionPanel(Question question, PanelPainter painter) {
        this.question = question;
        typeface = painter.typeface();
        layout = KeyLayout.of(question.keys(), typeface);
        TextBlock text = TextBlock.fitted(
                typeface,
                question.text(),
                50,
                36,
                layout.width() - 2f * Page.MARGIN,
                MAX_HEIGHT - TEXT_TOP - TEXT_GAP - layout.height() - FOOT);
        keysTop = TEXT_TOP + Math.max(MIN_TEXT_HEIGHT, text.height()) + TEXT_GAP;
        rowY = keysTop + layout.height() + ROW_GAP + RowButton.HEIGHT / 2;
        int height = keysTop + layout.height() + FOOT;
        pixelsPerM = PanelPainter.PIXELS_PER_M * Math.max(1, (float) height / MAX_HEIGHT);

        Canvas canvas = typeface.canvas(layout.width(), height).background(Palette.DARK, 44);
        paintHeading(canvas, painter.phrases());
        text.paint(canvas, Palette.WHITE, Page.MARGIN, TEXT_TOP, TextBlock.Side.START);
        paintKeys(canvas);
        List<RowButton> row = RowButton.row(question.answers(), typeface, painter.phrases());
        row.forEach(place -> place.paint(canvas, rowY, !place.main()));
        RowButton last = row.get(row.size() - 1);
        confirm = last.button(pixelsPerM);
        confirmable = new Panel.Patch(last.cover(Palette.ACCENT, Palette.DARK, 0, pixelsPerM), confirm.xM(), 0);
        blank = new Panel(
                question.name(),
                canvas.finish(pixelsPerM, question.title() + "\n" + question.text() + "\n" + question.keys()),
                (rowY - height / 2f) / pixelsPerM,
                row.subList(0, row.size() - 1).stream()
                        .map(place -> place.button(pixelsPerM))
                        .toList(),
                keys(),
                List.of());
    }

    /** With nothing chosen, and nothing to confirm. */
    public Panel blank() {
        return blank;
    }

    /** With a point of a scale, or a choice, chosen. */
    public Panel chosen(int key) {
        KeyLayout.Cap cap = layout.caps().get(key);
        Canvas canvas = typeface.canvas(cap.width(), cap.height());
        cap.paint(canvas, Palette.ACCENT, Palette.DARK, 0, 0);
        return with(new Panel.Patch(canvas.finish(pixelsPerM, "chosen " + key), xM(cap), yM(cap)), true);
    }

    /** With a figure on a keypad's display. */
    public Panel typed(String figure, boolean valid) {
        int width = KeyLayout.DISPLAY_WIDTH;
        int height = KeyLayout.DISPLAY_HEIGHT;
        TextLine text = typeface.fitted(figure.replace('-', '−'), 96, true, width - 60f);
        Picture picture = typeface.canvas(width, height)
                .centre(valid ? Palette.ACCENT : Palette.WHITE, text, width / 2f, height / 2f)
                .finish(pixelsPerM, "typed " + figure);
        return with(new Panel.Patch(picture, xM(width / 2f), yM(height / 2f)), valid);
    }

    private Panel with(Panel.Patch patch, boolean complete) {
        return new Panel(
                blank.name(),
                blank.picture(),
                blank.centreYM(),
                complete
                        ? Stream.concat(blank.buttons().stream(), Stream.of(confirm))
                                .toList()
                        : blank.buttons(),
                blank.keys(),
                complete ? List.of(patch, confirmable) : List.of(patch));
    }

    private void paintHeading(Canvas canvas, Phrases phrases) {
        int room = layout.width() - 2 * Page.MARGIN;
        boolean alone = question.count() == 1;
        TextLine title = typeface.fitted(question.title(), 40, true, room - 190f);
        TextLine count = typeface.fitted(
                alone ? "" : phrases.say("page", "page", question.number(), "pages", question.count()), 36, false, 170);
        boolean rightward = title.isLeftToRight();
        float done = alone ? 96 : (float) room * question.number() / question.count();
        canvas.write(Palette.QUIET, title, Page.MARGIN + (rightward ? 0 : room - title.width()), 72)
                .write(Palette.QUIET, count, Page.MARGIN + (rightward ? room - count.width() : 0), 72)
                .box(Palette.PLAIN, Page.MARGIN, 114, alone ? 0 : room, 7, 3)
                .box(Palette.ACCENT, Page.MARGIN + (rightward ? 0 : room - done), 114, done, 7, 3);
    }

    private void paintKeys(Canvas canvas) {
        for (KeyLayout.Cap cap : layout.caps()) {
            cap.paint(
                    canvas,
                    cap.free() ? Palette.PLAIN : Palette.DIMMED,
                    cap.free() ? Palette.WHITE : Palette.DIMMED_INK,
                    Page.MARGIN + cap.x(),
                    keysTop + cap.y());
        }
        for (KeyLayout.Caption caption : layout.captions()) {
            caption.text()
                    .paint(canvas, Palette.TEXT, Page.MARGIN + caption.x(), keysTop + caption.y(), caption.side());
        }
        if (question.keys() instanceof Question.Keypad) {
            canvas.box(0xFF0A121C, Page.MARGIN, keysTop + 4, KeyLayout.DISPLAY_WIDTH, KeyLayout.DISPLAY_HEIGHT - 4, 18);
        }
    }

    /** A ring lights a key, since a cover would hide whether it is chosen. */
    private List<Panel.Button> keys() {
        KeyLayout.Cap any = layout.caps().get(0);
        int grown = 2 * Canvas.RIM;
        Picture ring = typeface.canvas(any.width() + grown, any.height() + grown)
                .ring(Palette.WHITE, 5.5f, 7, 22)
                .finish(pixelsPerM, "");
        return layout.caps().stream()
                .filter(KeyLayout.Cap::free)
                .map(cap -> new Panel.Button(
                        Answer.KEY,
                        cap.number(),
                        xM(cap),
                        yM(cap),
                        cap.width() / pixelsPerM,
                        cap.height() / pixelsPerM,
                        ring))
                .toList();
    }

    private float xM(KeyLayout.Cap cap) {
        return xM(cap.x() + cap.width() / 2f);
    }

    private float yM(KeyLayout.Cap cap) {
        return yM(cap.y() + cap.height() / 2f);
    }

    private float xM(float inLayout) {
        return (Page.MARGIN + inLayout - layout.width() / 2f) / pixelsPerM;
    }

    private float yM(float inLayout) {
        return (rowY - keysTop - inLayout) / pixelsPerM;
    }
}
