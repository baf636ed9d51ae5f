package org.stridelab.runtime.panels;

import java.awt.font.TextLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stridelab.runtime.scene.Picture;

/** Paints cards as panels. */
public record PanelPainter(Typeface typeface, Phrases phrases) {
    static final int QUIET = 0xFFA3B5C6;

    private static final float PIXELS_PER_M = 1500;
    private static final int TEXT_TOP = 168;
    private static final int LEAST_TEXT_HEIGHT = 170;
    private static final int BUTTON_HEIGHT = 108;
    private static final int BUTTON_GAP = 20;
    private static final int LABEL_SIZE = 44;

    /** A card's first page. */
    public Panel paint(Card card) {
        return pages(List.of(card)).get(0).get();
    }

    /** The pages of cards that are read one after the other. Each is painted when it is asked for. */
    public List<Supplier<Panel>> pages(List<Card> cards) {
        List<Page> pages =
                cards.stream().flatMap(card -> Page.of(card, typeface).stream()).toList();
        List<Answer> closing = cards.get(cards.size() - 1).answers();
        List<Supplier<Panel>> panels = new ArrayList<>();
        for (Page page : pages) {
            int number = panels.size() + 1;
            List<Answer> answers = new ArrayList<>(closing.contains(Answer.STOP) ? List.of(Answer.STOP) : List.of());
            if (number > 1) {
                answers.add(Answer.BACK);
            }
            answers.addAll(
                    number < pages.size()
                            ? List.of(Answer.NEXT)
                            : closing.stream()
                                    .filter(answer -> answer != Answer.STOP)
                                    .toList());
            panels.add(() -> paint(
                    page,
                    pages.size() == 1 ? "" : phrases.say("page", "page", number, "pages", pages.size()),
                    answers));
        }
        return panels;
    }

    private Panel paint(Page page, String number, List<Answer> answers) {
        Card card = page.card();
        int rowY = TEXT_TOP + Math.max(LEAST_TEXT_HEIGHT, page.height()) + 44 + BUTTON_HEIGHT / 2;
        int height = answers.isEmpty() ? TEXT_TOP + page.height() + Page.MARGIN : rowY + BUTTON_HEIGHT / 2 + 52;
        Sheet sheet = new Sheet(Page.WIDTH, height).background(Sheet.DARK, 44);
        TextLayout title = typeface.fitted(card.title(), 64, true, Page.TEXT_WIDTH - 190f);
        TextLayout count = typeface.fitted(number, 36, false, 170);
        sheet.write(Sheet.WHITE, title, Page.leftOf(title), 88)
                .write(
                        QUIET,
                        count,
                        title.isLeftToRight() ? Page.WIDTH - Page.MARGIN - count.getAdvance() : Page.MARGIN,
                        88)
                .box(Sheet.ACCENT, title.isLeftToRight() ? Page.MARGIN : Page.WIDTH - Page.MARGIN - 96, 136, 96, 7, 3);
        page.paint(sheet, TEXT_TOP);
        List<Panel.Button> buttons = new ArrayList<>();
        int[] widths = buttonWidths(answers);
        int right = Page.WIDTH - Page.MARGIN;
        for (int index = answers.size() - 1; index >= 0; index--) {
            Answer answer = answers.get(index);
            boolean main = index == answers.size() - 1 && answer != Answer.STOP;
            int width = widths[index];
            int left = answer == Answer.STOP ? Page.MARGIN : right - width;
            right -= width + BUTTON_GAP;
            buttons.add(0, paintButton(sheet, answer, main, left, width, rowY));
        }
        String words = String.join(
                "\n", card.title(), card.text(), card.figure(), card.table().toString());
        return new Panel(card.name(), sheet.finish(PIXELS_PER_M, words), (rowY - height / 2f) / PIXELS_PER_M, buttons);
    }

    /** A button grows with its label, as far as the row allows. */
    private int[] buttonWidths(List<Answer> answers) {
        double[] wanted = IntStream.range(0, answers.size())
                .mapToDouble(index -> Math.max(
                        index == answers.size() - 1 && answers.get(index) != Answer.STOP ? 320 : 240,
                        typeface.line(phrases.say(answers.get(index).phrase()), LABEL_SIZE, true)
                                        .getAdvance()
                                + 40))
                .toArray();
        double share = Math.min(
                1,
                (Page.TEXT_WIDTH - BUTTON_GAP * (answers.size() - 1))
                        / DoubleStream.of(wanted).sum());
        return DoubleStream.of(wanted).mapToInt(width -> (int) (width * share)).toArray();
    }

    private Panel.Button paintButton(Sheet sheet, Answer answer, boolean main, int left, int width, int rowY) {
        String label = phrases.say(answer.phrase());
        TextLayout text = typeface.fitted(label, LABEL_SIZE, true, width - 36f);
        int colour = main ? Sheet.ACCENT : answer == Answer.STOP_NOW ? 0xFFC93A4C : 0xFF34495F;
        sheet.box(colour, left, rowY - BUTTON_HEIGHT / 2f, width, BUTTON_HEIGHT, 24)
                .centre(main ? Sheet.DARK : Sheet.WHITE, text, left + width / 2f, rowY);
        int grown = 2 * Sheet.RIM + 8;
        Picture lit = new Sheet(width + grown, BUTTON_HEIGHT + grown)
                .background(Sheet.WHITE, 28)
                .centre(Sheet.DARK, text, (width + grown) / 2f, (BUTTON_HEIGHT + grown) / 2f)
                .finish(PIXELS_PER_M, label);
        return new Panel.Button(answer, (left + (width - Page.WIDTH) / 2f) / PIXELS_PER_M, lit);
    }
}
