package org.stridelab.runtime.panels;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.scene.Picture;

/**
 * A painted page. Lengths are in metres from the middle of its row of buttons, which is in the same place on every page.
 *
 * @param centreYM how far the picture's centre is above that row
 */
public record Panel(String name, Picture picture, float centreYM, List<Button> buttons) {
    /** {@code lit} covers it while it is pointed at. */
    public record Button(Answer answer, float xM, Picture lit) {
        public boolean holds(float x, float y) {
            return Math.abs(x - xM) <= lit.widthM() / 2 && Math.abs(y) <= lit.heightM() / 2 + 0.015f;
        }
    }

    public Panel {
        buttons = List.copyOf(buttons);
    }

    public boolean holds(float x, float y) {
        return Math.abs(x) <= picture.widthM() / 2 && Math.abs(y - centreYM) <= picture.heightM() / 2;
    }

    /** What Enter stands for. It never stops a session. */
    public @Nullable Answer mainAnswer() {
        Answer last = buttons.isEmpty() ? null : buttons.get(buttons.size() - 1).answer();
        return last == Answer.STOP ? null : last;
    }

    /** What the pause button stands for: the way out of a menu, or else the way to stop. */
    public @Nullable Answer menuAnswer() {
        Answer main = mainAnswer();
        if (main == Answer.RESUME || main == Answer.GO_BACK) {
            return main;
        }
        return !buttons.isEmpty() && buttons.get(0).answer() == Answer.STOP ? Answer.STOP : null;
    }
}
