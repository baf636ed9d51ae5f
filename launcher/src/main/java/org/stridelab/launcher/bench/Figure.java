package org.stridelab.launcher.bench;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** A measurement beside its baseline and its target. */
public record Figure(String what, String baseline, String measured, String target, boolean met) {
    public String text() {
        return what + "\n  baseline  " + baseline.replace("\n", "\n            ") + "\n  measured  "
                + measured.replace("\n", "\n            ") + "\n  target    " + target + (met ? ": met" : ": MISSED")
                + "\n";
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** Of all runs but the first, which warms up. */
    static double median(double[] runs) {
        return DoubleStream.of(runs).skip(1).sorted().toArray()[(runs.length - 1) / 2];
    }
}
