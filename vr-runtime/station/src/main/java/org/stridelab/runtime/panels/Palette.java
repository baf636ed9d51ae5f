package org.stridelab.runtime.panels;

/** The panels' colours, as ARGB. */
final class Palette {
    static final int DARK = 0xF8142130;
    static final int WHITE = 0xFFFFFFFF;
    static final int ACCENT = 0xFF4FE0CB;
    static final int TEXT = 0xFFE4ECF3;
    static final int QUIET = 0xFFA3B5C6;
    static final int PLAIN = 0xFF34495F;
    static final int DIMMED = 0xFF1F2F41;
    static final int DIMMED_INK = 0xFF62768A;

    private Palette() {}
}
