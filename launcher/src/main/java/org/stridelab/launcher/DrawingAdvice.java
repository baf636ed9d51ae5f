package org.stridelab.launcher;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.stridelab.runtime.window.OffScreen.Views;

/**
 * The best picture that a graphics card draws in half a frame's time. The other half is left to the runtime and the mirror.
 *
 * @param defaultsDo whether that is the picture that a station draws unasked
 */
record DrawingAdvice(boolean defaultsDo, String text) {
    private record Quality(int samples, int percent) {}

    /** From the cheapest. Edges without antialiasing crawl as the head moves, so resolution is given up first. */
    private static final List<Quality> QUALITIES = List.of(
            new Quality(1, 50),
            new Quality(1, 70),
            new Quality(2, 70),
            new Quality(2, 85),
            new Quality(2, 100),
            new Quality(4, 100));

    private static final List<Quality> IN_A_WINDOW =
            List.of(new Quality(1, 100), new Quality(2, 100), new Quality(4, 100));

    /** Times the qualities in turn, and stops at the first that is too slow, so that a slow card is not kept long. */
    static DrawingAdvice find(Views full, double rateHz, ToDoubleFunction<Views> frameMs) {
        double halfMs = 500 / rateHz;
        DrawingAdvice best = null;
        for (Quality quality : full.count() == 1 ? IN_A_WINDOW : QUALITIES) {
            Views views = new Views(
                    full.count(),
                    full.width() * quality.percent / 100,
                    full.height() * quality.percent / 100,
                    quality.samples);
            double ms = frameMs.applyAsDouble(views);
            String options = "--antialiasing " + quality.samples
                    + (quality.percent < 100 ? " --resolution " + quality.percent : "");
            String time = String.format(
                    Locale.ROOT,
                    "%s of %dx%d in %.1f ms, and half a frame at %.0f Hz is %.1f ms",
                    views.count() == 1 ? "a window" : "two eyes",
                    views.width(),
                    views.height(),
                    ms,
                    rateHz,
                    halfMs);
            if (ms >= halfMs) {
                return best != null
                        ? best
                        : new DrawingAdvice(
                                false,
                                "Even with " + options + ", the card draws " + time + ". Use a faster card"
                                        + (full.count() == 1 ? ", or a smaller --window." : "."));
            }
            best = views.equals(full)
                    ? new DrawingAdvice(true, "With the defaults, the card draws " + time)
                    : new DrawingAdvice(
                            false,
                            "Give the station " + options + " for the whole study. The card then draws " + time + ".");
        }
        return Objects.requireNonNull(best);
    }
}
