package org.stridelab.runtime.panels;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.scene.Picture;

/**
 * A painted page. Lengths are in metres from the middle of its row of buttons, which is in the same place on every page.
 *
 * @param centreYM how far the picture's centre is above that row
 * @param keys those of a question that can be pressed
 * @param patches drawn over the picture
 */
public record Panel(
        String name, Picture picture, float centreYM, List<Button> buttons, List<Button> keys, List<Patch> patches) {
    /**
     * One of the row, or a question's key: a point of a scale, a choice or a sign of a keypad. It is placed by its centre.
     *
     * @param number which key it is, where the answer is {@link Answer#KEY}
     * @param lit covers it while it is pointed at
     */
    public record Button(Answer answer, int number, float xM, float yM, float widthM, float heightM, Picture lit) {
        public boolean holds(float x, float y, float marginM) {
            return Math.abs(x - xM) <= widthM / 2 + marginM && Math.abs(y - yM) <= heightM / 2 + marginM;
        }
    }

    public record Patch(Picture picture, float xM, float yM) {}

    public Panel {
        buttons = List.copyOf(buttons);
        keys = List.copyOf(keys);
        patches = List.copyOf(patches);
    }

    public boolean holds(float x, float y) {
        return Math.abs(x) <= picture.widthM() / 2 && Math.abs(y - centreYM) <= picture.heightM() / 2;
    }

    /** What Enter stands for. It never stops a session, and on a question it only confirms what was chosen. */
    public @Nullable Answer mainAnswer() {
        Answer last = buttons.isEmpty() ? null : buttons.get(buttons.size() - 1).answer();
        return last == Answer.STOP || (!keys.isEmpty() && last != Answer.CONFIRM) ? null : last;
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
