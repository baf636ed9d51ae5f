package org.stridelab.browser.jdk;

/** The compiler calls this before and after each {@code wait}, since TeaVM misses an interrupt that comes first. */
public final class Interrupts {

    private Interrupts() {}

    public static void check() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
