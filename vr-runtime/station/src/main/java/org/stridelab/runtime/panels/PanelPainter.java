package org.stridelab.runtime.panels;

import java.awt.font.TextLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Paints cards as panels. */
public record PanelPainter(Typeface typeface, Phrases phrases) {
    static final int QUIET = 0xFFA3B5C6;
    static final float PIXELS_PER_M = 1500;

    private static final int TEXT_TOP = 168;
    private static final int LEAST_TEXT_HEIGHT = 170;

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
        int rowY = TEXT_TOP + Math.max(LEAST_TEXT_HEIGHT, page.height()) + 44 + ButtonRow.HEIGHT / 2;
        int height = answers.isEmpty() ? TEXT_TOP + page.height() + Page.MARGIN : rowY + ButtonRow.HEIGHT / 2 + 52;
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
        for (ButtonRow.Place place : ButtonRow.of(answers, typeface, phrases)) {
            place.paint(sheet, rowY, true);
            buttons.add(place.button(PIXELS_PER_M));
        }
        String words = String.join(
                "\n", card.title(), card.text(), card.figure(), card.table().toString());
        return new Panel(card.name(), sheet.finish(PIXELS_PER_M, words), (rowY - height / 2f) / PIXELS_PER_M, buttons);
    }
}
