package org.stridelab.runtime.guide;

import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Panel;

/** A panel that waits for an answer, between the thread that asks and the frame loop. The first answer holds. */
final class Prompt {
    private volatile Panel panel;
    private volatile @Nullable Answer answer;
    private volatile int key;

    Prompt(Panel panel) {
        this.panel = panel;
    }

    Panel panel() {
        return panel;
    }

    void repaint(Panel repainted) {
        panel = repainted;
    }

    /** Whether it was taken. */
    boolean give(Answer given, int pressedKey) {
        boolean first = answer == null;
        if (first) {
            key = pressedKey;
            answer = given;
        }
        return first;
    }

    @Nullable
    Answer answer() {
        return answer;
    }

    /** Which, where the answer is {@link Answer#KEY}. */
    int key() {
        return key;
    }
}
