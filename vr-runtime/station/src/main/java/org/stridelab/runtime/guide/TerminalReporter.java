package org.stridelab.runtime.guide;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.stridelab.runtime.display.Display;

/** Tells the terminal what the participant sees, and shows a display's trouble. A terminal can block, so this has its own thread. */
final class TerminalReporter implements Runnable {
    private final FrameLoop loop;
    private final Display display;
    private final Dialogue dialogue;
    private final Consumer<String> notices;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private String showing = "";
    private Optional<String> trouble = Optional.empty();

    TerminalReporter(FrameLoop loop, Display display, Dialogue dialogue, Consumer<String> notices) {
        this.loop = loop;
        this.display = display;
        this.dialogue = dialogue;
        this.notices = notices;
    }

    /** Does not wait. */
    void say(String message) {
        waiting.add(message);
    }

    @Override
    public void run() {
        while (!Thread.currentThread().isInterrupted()) {
            watch();
            LockSupport.parkNanos(20_000_000);
        }
    }

    private void watch() {
        for (String message = waiting.poll(); message != null; message = waiting.poll()) {
            notices.accept(message);
        }
        Optional<String> troubleNow = display.trouble();
        if (!troubleNow.equals(trouble)) {
            trouble = troubleNow;
            loop.putFirst(troubleNow
                    .map(sentence -> dialogue.painter().paint(dialogue.cards().trouble(sentence)))
                    .orElse(null));
            notices.accept(troubleNow.orElse("The headset is back."));
        }
        String showingNow = loop.showing();
        if (!showingNow.equals(showing)) {
            showing = showingNow;
            if (troubleNow.isEmpty()) {
                notices.accept("The participant sees " + showingNow + ".");
            }
        }
    }
}
