package org.stridelab.runtime.panels;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Paints cards as panels. */
public record PanelPainter(Typeface typeface, Phrases phrases) {
    static final float PIXELS_PER_M = 1500;

    private static final int TEXT_TOP = 168;
    private static final int MIN_TEXT_HEIGHT = 170;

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
        int rowY = TEXT_TOP + Math.max(MIN_TEXT_HEIGHT, page.height()) + 44 + RowButton.HEIGHT / 2;
        int height = answers.isEmpty() ? TEXT_TOP + page.height() + Page.MARGIN : rowY + RowButton.HEIGHT / 2 + 52;
        Canvas canvas = typeface.canvas(Page.WIDTH, height).background(Palette.DARK, 44);
        TextLine title = typeface.fitted(card.title(), 64, true, Page.TEXT_WIDTH - 190f);
        TextLine count = typeface.fitted(number, 36, false, 170);
        canvas.write(Palette.WHITE, title, Page.leftOf(title), 88)
                .write(
                        Palette.QUIET,
                        count,
                        title.isLeftToRight() ? Page.WIDTH - Page.MARGIN - count.width() : Page.MARGIN,
                        88)
                .box(
                        Palette.ACCENT,
                        title.isLeftToRight() ? Page.MARGIN : Page.WIDTH - Page.MARGIN - 96,
                        136,
                        96,
                        7,
                        3);
        page.paint(canvas, TEXT_TOP);
        List<Panel.Button> buttons = new ArrayList<>();
        for (RowButton place : RowButton.row(answers, typeface, phrases)) {
            place.paint(canvas, rowY, true);
            buttons.add(place.button(PIXELS_PER_M));
        }
        String words = String.join(
                "\n", card.title(), card.text(), card.figure(), card.table().toString());
        return new Panel(
                card.name(),
                canvas.finish(PIXELS_PER_M, words),
                (rowY - height / 2f) / PIXELS_PER_M,
                buttons,
                List.of(),
                List.of());
    }
}
