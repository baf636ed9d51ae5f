package org.stridelab.runtime.java2d;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.text.AttributedCharacterIterator;
import java.text.AttributedString;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.panels.Canvas;
import org.stridelab.runtime.panels.TextLine;
import org.stridelab.runtime.panels.Typeface;

/** Inter, which ships with Stridelab, behind a font that a study names. What both lack comes from the computer's other fonts. */
public final class Java2dTypeface implements Typeface {
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

    private static final class Inter {
        static final Font REGULAR = load("Regular");
        static final Font BOLD = load("SemiBold");

        private static Font load(String weight) {
            try {
                return Font.createFont(
                        Font.TRUETYPE_FONT,
                        new ByteArrayInputStream(Bundled.bytes(
                                Java2dTypeface.class, "/com/formdev/flatlaf/fonts/inter/Inter-" + weight + ".otf")));
            } catch (IOException | FontFormatException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private final List<Font> regular = new CopyOnWriteArrayList<>();
    private final List<Font> bold = new CopyOnWriteArrayList<>();
    private final Set<Integer> lacking = ConcurrentHashMap.newKeySet();
    private final boolean hasFamily;

    private Java2dTypeface(String family) {
        Optional<String> installed = family.isEmpty()
                ? Optional.empty()
                : families().filter(family::equalsIgnoreCase).findFirst();
        hasFamily = family.isEmpty() || installed.isPresent();
        installed.ifPresent(this::add);
        regular.add(Inter.REGULAR);
        bold.add(Inter.BOLD);
    }

    /** Throws a {@link SetupException} where Java cannot draw text. */
    public static Typeface open() {
        try {
            Typeface typeface = new Java2dTypeface("");
            typeface.line("A", 12, false);
            return typeface;
        } catch (LinkageError | InternalError | RuntimeException e) {
            throw new SetupException(
                    "Java cannot draw text on this computer. On Linux, install fontconfig, a font such as DejaVu, and a Java that is not the headless package.");
        }
    }

    @Override
    public Typeface withFamily(String family) {
        return new Java2dTypeface(family);
    }

    @Override
    public boolean hasFamily() {
        return hasFamily;
    }

    @Override
    public int[] lacks(String text) {
        return text.codePoints()
                .distinct()
                .filter(character ->
                        !isInvisible(character) && fontFor(character, regular).isEmpty())
                .toArray();
    }

    @Override
    public TextLine line(String text, float size, boolean isBold) {
        return new Java2dLine(new TextLayout(styled(text.replaceAll("\\R", " "), size, isBold), SMOOTH));
    }

    @Override
    public Canvas canvas(int width, int height) {
        return new Java2dCanvas(width, height);
    }

    @Override
    public List<TextLine> wrapped(String paragraph, float size, float width) {
        AttributedCharacterIterator text = styled(paragraph, size, false);
        LineBreakMeasurer measurer = new LineBreakMeasurer(text, BreakIterator.getLineInstance(Locale.ROOT), SMOOTH);
        List<TextLine> lines = new ArrayList<>();
        while (measurer.getPosition() < text.getEndIndex()) {
            lines.add(new Java2dLine(measurer.nextLayout(width)));
        }
        return lines;
    }

    private AttributedCharacterIterator styled(String given, float size, boolean isBold) {
        String text = given.isEmpty()
                ? " "
                : Normalizer.normalize(given, Normalizer.Form.NFC).replace('\t', ' ');
        AttributedString styled = new AttributedString(text);
        List<Font> fonts = isBold ? bold : regular;
        Font font = fonts.get(0);
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            // A mark or a joiner stays in its letter's font, or the word would fall apart.
            boolean joins = (isInvisible(character) || Character.getType(character) == Character.NON_SPACING_MARK)
                    && font.canDisplay(character);
            font = joins ? font : fontFor(character, fonts).orElse(font);
            styled.addAttribute(TextAttribute.FONT, font.deriveFont(size), at, text.offsetByCodePoints(at, 1));
        }
        return styled.getIterator();
    }

    private Optional<Font> fontFor(int character, List<Font> fonts) {
        if (!lacking.contains(character) && fonts.stream().noneMatch(font -> font.canDisplay(character))) {
            families()
                    .filter(family -> new Font(family, Font.PLAIN, 1).canDisplay(character))
                    .findFirst()
                    .ifPresentOrElse(this::add, () -> lacking.add(character));
        }
        return Stream.concat(fonts.stream(), regular.stream())
                .filter(font -> font.canDisplay(character))
                .findFirst();
    }

    private void add(String family) {
        regular.add(new Font(family, Font.PLAIN, 1));
        bold.add(new Font(family, Font.BOLD, 1));
    }

    private static Stream<String> families() {
        return Stream.concat(
                Stream.of(Font.SANS_SERIF),
                Stream.of(
                        GraphicsEnvironment.getLocalGraphicsEnvironment().getAvailableFontFamilyNames(Locale.ENGLISH)));
    }

    private static boolean isInvisible(int character) {
        return Character.isWhitespace(character)
                || Character.isSpaceChar(character)
                || Character.getType(character) == Character.FORMAT
                || Character.UnicodeBlock.VARIATION_SELECTORS.equals(Character.UnicodeBlock.of(character));
    }
}
