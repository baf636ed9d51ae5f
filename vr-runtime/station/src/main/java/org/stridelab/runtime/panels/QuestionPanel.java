package org.stridelab.runtime.panels;

import java.awt.font.TextLayout;
import java.util.List;
import java.util.stream.Stream;
import org.stridelab.runtime.scene.Picture;

/** A question, painted once. What has been chosen or typed is laid over that picture, and so is the button that confirms it. */
public final class QuestionPanel {
    private static final int TEXT_TOP = 150;
    private static final int LEAST_TEXT_HEIGHT = 130;
    private static final int TEXT_GAP = 30;
    /** Wide, so that a ray that slips off a key meets no button. */
    private static final int ROW_GAP = 64;

    private static final int FOOT = ROW_GAP + ButtonRow.HEIGHT + 52;
    /** A higher panel would reach out of the view, and is shown smaller. */
    private static final int MOST_HEIGHT = 1110;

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
                MOST_HEIGHT - TEXT_TOP - TEXT_GAP - layout.height() - FOOT);
        keysTop = TEXT_TOP + Math.max(LEAST_TEXT_HEIGHT, text.height()) + TEXT_GAP;
        rowY = keysTop + layout.height() + ROW_GAP + ButtonRow.HEIGHT / 2;
        int height = keysTop + layout.height() + FOOT;
        pixelsPerM = PanelPainter.PIXELS_PER_M * Math.max(1, (float) height / MOST_HEIGHT);

        Sheet sheet = new Sheet(layout.width(), height).background(Sheet.DARK, 44);
        paintHeading(sheet, painter.phrases());
        text.paint(sheet, Sheet.WHITE, Page.MARGIN, TEXT_TOP, TextBlock.Side.START);
        paintKeys(sheet);
        List<ButtonRow.Place> row = ButtonRow.of(question.answers(), typeface, painter.phrases());
        row.forEach(place -> place.paint(sheet, rowY, !place.main()));
        ButtonRow.Place last = row.get(row.size() - 1);
        confirm = last.button(pixelsPerM);
        confirmable = new Panel.Patch(last.cover(Sheet.ACCENT, Sheet.DARK, 0, pixelsPerM), confirm.xM(), 0);
        blank = new Panel(
                question.name(),
                sheet.finish(pixelsPerM, question.title() + "\n" + question.text() + "\n" + question.keys()),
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
        Sheet sheet = new Sheet(cap.width(), cap.height());
        cap.paint(sheet, Sheet.ACCENT, Sheet.DARK, 0, 0);
        return with(new Panel.Patch(sheet.finish(pixelsPerM, "chosen " + key), xM(cap), yM(cap)), true);
    }

    /** With a figure on a keypad's display. */
    public Panel typed(String figure, boolean valid) {
        int width = KeyLayout.DISPLAY_WIDTH;
        int height = KeyLayout.DISPLAY_HEIGHT;
        TextLayout text = typeface.fitted(figure.replace('-', '−'), 96, true, width - 60f);
        Picture picture = new Sheet(width, height)
                .centre(valid ? Sheet.ACCENT : Sheet.WHITE, text, width / 2f, height / 2f)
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

    private void paintHeading(Sheet sheet, Phrases phrases) {
        int room = layout.width() - 2 * Page.MARGIN;
        boolean alone = question.count() == 1;
        TextLayout title = typeface.fitted(question.title(), 40, true, room - 190f);
        TextLayout count = typeface.fitted(
                alone ? "" : phrases.say("page", "page", question.number(), "pages", question.count()), 36, false, 170);
        boolean rightward = title.isLeftToRight();
        float done = alone ? 96 : (float) room * question.number() / question.count();
        sheet.write(PanelPainter.QUIET, title, Page.MARGIN + (rightward ? 0 : room - title.getAdvance()), 72)
                .write(PanelPainter.QUIET, count, Page.MARGIN + (rightward ? room - count.getAdvance() : 0), 72)
                .box(ButtonRow.PLAIN, Page.MARGIN, 114, alone ? 0 : room, 7, 3)
                .box(Sheet.ACCENT, Page.MARGIN + (rightward ? 0 : room - done), 114, done, 7, 3);
    }

    private void paintKeys(Sheet sheet) {
        for (KeyLayout.Cap cap : layout.caps()) {
            cap.paint(
                    sheet,
                    cap.free() ? ButtonRow.PLAIN : ButtonRow.DIMMED,
                    cap.free() ? Sheet.WHITE : ButtonRow.DIMMED_INK,
                    Page.MARGIN + cap.x(),
                    keysTop + cap.y());
        }
        for (KeyLayout.Caption caption : layout.captions()) {
            caption.text()
                    .paint(sheet, Page.TEXT_COLOUR, Page.MARGIN + caption.x(), keysTop + caption.y(), caption.side());
        }
        if (question.keys() instanceof Question.Keypad) {
            sheet.box(0xFF0A121C, Page.MARGIN, keysTop + 4, KeyLayout.DISPLAY_WIDTH, KeyLayout.DISPLAY_HEIGHT - 4, 18);
        }
    }

    /** A ring lights a key, since a cover would hide whether it is chosen. */
    private List<Panel.Key> keys() {
        KeyLayout.Cap any = layout.caps().get(0);
        int grown = 2 * Sheet.RIM;
        Picture ring = new Sheet(any.width() + grown, any.height() + grown)
                .ring(Sheet.WHITE, 7, 22)
                .finish(pixelsPerM, "");
        return layout.caps().stream()
                .filter(KeyLayout.Cap::free)
                .map(cap -> new Panel.Key(
                        cap.number(), xM(cap), yM(cap), cap.width() / pixelsPerM, cap.height() / pixelsPerM, ring))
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
