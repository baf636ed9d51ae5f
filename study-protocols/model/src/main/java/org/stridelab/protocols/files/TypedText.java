package org.stridelab.protocols.files;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** What somebody typed into a cell or a field. */
public final class TypedText {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
    private static final Pattern OUTER_SPACE =
            Pattern.compile("^[\\s\\p{Z}\\u200B\\uFEFF]++|(?<![\\s\\p{Z}\\u200B\\uFEFF])[\\s\\p{Z}\\u200B\\uFEFF]++$");

    private TypedText() {}

    /** The text without spaces of any kind around it. */
    public static String trim(String cell) {
        boolean bare = cell.isEmpty() || (isVisible(cell.charAt(0)) && isVisible(cell.charAt(cell.length() - 1)));
        return bare ? cell : OUTER_SPACE.matcher(cell).replaceAll("");
    }

    /** A number with a decimal point or comma, or an exponent as in 5E+00. */
    public static OptionalDouble parseNumber(String cell) {
        String text = cell.replace('\u2212', '-').replace(',', '.');
        return text.length() < 40 && NUMBER.matcher(text).matches() && Double.isFinite(Double.parseDouble(text))
                ? OptionalDouble.of(Double.parseDouble(text))
                : OptionalDouble.empty();
    }

    private static boolean isVisible(char character) {
        return (character > ' ' && character < 127) || Character.isLetter(character);
    }
}
