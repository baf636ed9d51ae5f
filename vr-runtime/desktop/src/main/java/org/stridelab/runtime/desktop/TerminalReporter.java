package org.stridelab.runtime.desktop;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.stridelab.runtime.guide.Guide;

/** Tells the terminal what the participant sees, and shows a display's trouble. A terminal can block, so this has its own thread. */
final class TerminalReporter extends Thread {
    private final Guide guide;
    private final Consumer<String> notices;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private String showing = "";
    private Optional<String> trouble = Optional.empty();

    TerminalReporter(Guide guide, Consumer<String> notices) {
        super("narrator");
        setDaemon(true);
        this.guide = guide;
        this.notices = notices;
    }

    /** Does not wait. */
    void say(String message) {
        waiting.add(message);
    }

    @Override
    public void run() {
        while (!isInterrupted()) {
            watch();
            LockSupport.parkNanos(20_000_000);
        }
    }

    private void watch() {
        for (String message = waiting.poll(); message != null; message = waiting.poll()) {
            notices.accept(message);
        }
        Optional<String> troubleNow = guide.trouble();
        if (!troubleNow.equals(trouble)) {
            trouble = troubleNow;
            guide.showTrouble(troubleNow);
            notices.accept(troubleNow.orElse("The headset is back."));
        }
        String showingNow = guide.showing();
        if (!showingNow.equals(showing)) {
            showing = showingNow;
            if (troubleNow.isEmpty()) {
                notices.accept("The participant sees " + showingNow + ".");
            }
        }
    }
}
