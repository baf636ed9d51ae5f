package org.stridelab.runtime.panels;

import java.util.ArrayList;
import java.util.List;

/** As much of a card as fits on one panel. */
record Page(Card card, List<Line> lines) {
    static final int WIDTH = 1280;
    static final int MARGIN = 68;
    static final int TEXT_WIDTH = WIDTH - 2 * MARGIN;

    /** About 2 degrees at a panel's distance. */
    private static final float TEXT_SIZE = 44;

    private static final int LINE_HEIGHT = 60;
    private static final int PARAGRAPH_GAP = 22;
    private static final int MAX_HEIGHT = 620;

    record Piece(TextLine text, float left, int colour) {}

    record Line(int gapAbove, int height, List<Piece> pieces) {}

    static List<Page> of(Card card, Typeface typeface) {
        List<Page> pages = new ArrayList<>(List.of(new Page(card, new ArrayList<>())));
        for (List<Line> block : blocksOf(card, typeface)) {
            // A paragraph that a page can hold is not split.
            int blockHeight = new Page(card, block).height();
            for (Line line : block) {
                int needed = line.gapAbove() > 0 && blockHeight <= MAX_HEIGHT
                        ? blockHeight
                        : line.gapAbove() + line.height();
                if (pages.get(pages.size() - 1).height() + needed > MAX_HEIGHT) {
                    pages.add(new Page(card, new ArrayList<>()));
                }
                List<Line> lines = pages.get(pages.size() - 1).lines();
                lines.add(lines.isEmpty() ? new Line(0, line.height(), line.pieces()) : line);
            }
        }
        return pages;
    }

    int height() {
        return lines.stream().mapToInt(line -> line.gapAbove() + line.height()).sum();
    }

    void paint(Canvas canvas, int top) {
        int y = top;
        for (Line line : lines) {
            y += line.gapAbove() + line.height();
            for (Piece piece : line.pieces()) {
                canvas.write(piece.colour(), piece.text(), piece.left(), y - line.height() / 2f);
            }
        }
    }

    /** Where a line starts, which for a script that runs leftward depends on its length. */
    static float leftOf(TextLine line) {
        return line.isLeftToRight() ? MARGIN : WIDTH - MARGIN - line.width();
    }

    private static List<List<Line>> blocksOf(Card card, Typeface typeface) {
        List<List<Line>> blocks = new ArrayList<>();
        for (String paragraph :
                card.text().lines().filter(text -> !text.isBlank()).toList()) {
            List<Line> lines = new ArrayList<>();
            for (TextLine line : typeface.wrapped(paragraph, TEXT_SIZE, TEXT_WIDTH)) {
                lines.add(new Line(
                        lines.isEmpty() ? PARAGRAPH_GAP : 0,
                        LINE_HEIGHT,
                        List.of(new Piece(line, leftOf(line), Palette.TEXT))));
            }
            blocks.add(lines);
        }
        if (!card.figure().isEmpty()) {
            TextLine figure = typeface.fitted(card.figure(), 140, true, TEXT_WIDTH);
            blocks.add(List.of(new Line(
                    PARAGRAPH_GAP, 170, List.of(new Piece(figure, (WIDTH - figure.width()) / 2, Palette.ACCENT)))));
        }
        for (int row = 0; row < card.table().size(); row++) {
            List<Piece> cells = new ArrayList<>();
            boolean last = row == card.table().size() - 1;
            for (String cell : card.table().get(row)) {
                TextLine text = typeface.fitted(cell, TEXT_SIZE, last, TEXT_WIDTH / 3.2f);
                float left = cells.isEmpty()
                        ? MARGIN
                        : MARGIN
                                + TEXT_WIDTH
                                        * (cells.size()
                                                + 4
                                                - card.table().get(row).size())
                                        / 3f
                                - text.width();
                cells.add(new Piece(text, left, row == 0 ? Palette.QUIET : last ? Palette.ACCENT : Palette.TEXT));
            }
            blocks.add(List.of(new Line(6, LINE_HEIGHT, cells)));
        }
        return blocks;
    }
}
