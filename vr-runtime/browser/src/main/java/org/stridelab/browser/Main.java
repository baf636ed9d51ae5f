package org.stridelab.browser;

/** The entry point that TeaVM needs. Nothing runs in a browser yet: {@link EveryMethod} chooses what is compiled. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {}
}
