package org.stridelab.protocols.tables;

import java.util.regex.Pattern;

/** What a cell looks like, before any reader has said what its column means. */
enum Cell {
    EMPTY,
    NUMBER,
    /** Such as P01, VP 7 or a date: it tells a row of data from a row of words. */
    CODE,
    WORDS;

    private static final int LONGEST_CODE = 60;
    private static final Pattern NUMERIC = Pattern.compile("[+\\-\u2212]?[.,]?\\d[\\d.,]*+([eE][+-]?\\d+)?%?");
    private static final Pattern CODED = Pattern.compile("(?=.*\\d)\\S+|\\p{L}+ \\d+|\\d+[-/.:]\\d.*");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]+");

    static Cell of(String text) {
        if (text.length() > LONGEST_CODE) {
            return WORDS;
        }
        return Table.isMissing(text)
                ? EMPTY
                : NUMERIC.matcher(text).matches() ? NUMBER : CODED.matcher(text).matches() ? CODE : WORDS;
    }

    static long words(String text) {
        return text.isEmpty() ? 0 : SPACE.matcher(text).results().count() + 1;
    }
}
