package org.stridelab.runtime.view;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.TickSampler;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.scene.Picture;

/** Which of a panel's buttons a gamepad has lit. The d-pad lights another, and A presses it. */
final class KeyFocus {
    private static final int NOWHERE = -1;
    private static final float SAME_ROW_M = 0.001f;

    private final TickSampler sampler = new TickSampler();
    private @Nullable Picture question;
    /** Counts through the keys, and on through the buttons. */
    private int at = NOWHERE;

    private int heldUpward;
    private @Nullable Panel shown;
    private int leftOfMain;

    Panel.@Nullable Button follow(Panel panel, Tracking tracking) {
        int rightward = (tracking.has(Tracking.Signal.RIGHT) ? 1 : 0) - (tracking.has(Tracking.Signal.LEFT) ? 1 : 0);
        return panel.keys().isEmpty() ? inRow(panel, rightward) : amongKeys(panel, rightward, tracking);
    }

    void forget() {
        question = null;
        shown = null;
    }

    /** The main button is lit at first. A lone Stop is not lit unasked. */
    private Panel.@Nullable Button inRow(Panel panel, int rightward) {
        int count = panel.buttons().size();
        question = null;
        if (count == 0) {
            return null;
        }
        int least = panel.mainAnswer() == null ? -1 : 0;
        // A panel that is painted anew, as for a countdown, is still the same one.
        boolean same = shown != null
                && shown.name().equals(panel.name())
                && shown.buttons().size() == count;
        leftOfMain = Math.max(least, Math.min(count - 1, (same ? leftOfMain : least) - rightward));
        shown = panel;
        return leftOfMain < 0 ? null : panel.buttons().get(count - 1 - leftOfMain);
    }

    /** Nothing is lit until the d-pad is pressed, so A alone answers nothing. */
    private Panel.@Nullable Button amongKeys(Panel panel, int rightward, Tracking tracking) {
        shown = panel;
        boolean fresh = panel.picture() != question;
        if (fresh) {
            question = panel.picture();
            at = NOWHERE;
            sampler.restart();
        }
        int pressedUpward = readUpward(tracking);
        int upward = fresh ? 0 : pressedUpward;
        int keys = panel.keys().size();
        at = at < keys + panel.buttons().size() ? at : NOWHERE;
        if (at == NOWHERE && (rightward != 0 || upward != 0)) {
            // From either end, so that neither is the nearer.
            at = rightward > 0 || upward < 0 ? 0 : keys - 1;
        } else if (rightward != 0) {
            at = at < keys
                    ? sideways(panel.keys(), rightward)
                    : Math.max(keys, Math.min(keys + panel.buttons().size() - 1, at + rightward));
        } else if (upward != 0) {
            at = upOrDown(panel, upward);
        }
        return lit(panel);
    }

    private Panel.@Nullable Button lit(Panel panel) {
        int keys = panel.keys().size();
        return at == NOWHERE
                ? null
                : at < keys ? panel.keys().get(at) : panel.buttons().get(at - keys);
    }

    /** 1 or -1 where up or down has just been pressed. Those two are a trial's inputs, and are read as a trial reads them. */
    private int readUpward(Tracking tracking) {
        int pressed = 0;
        sampler.offer(tracking.nanos(), tracking.sample());
        for (InputFrame input = sampler.borrow(); input != null; input = sampler.borrow()) {
            int now = (int) Math.round(input.extra(ExtraInput.GAMEPAD_UP) - input.extra(ExtraInput.GAMEPAD_DOWN));
            pressed = now == heldUpward || now == 0 ? pressed : now;
            heldUpward = now;
        }
        return pressed;
    }

    /** Round the row, which halves the way along a long scale. */
    private int sideways(List<Panel.Button> keys, int rightward) {
        Panel.Button from = keys.get(at);
        int next = at;
        float least = Float.MAX_VALUE;
        for (int index = 0; index < keys.size(); index++) {
            float aheadM = rightward * (keys.get(index).xM() - from.xM());
            float wayM = aheadM > 0 ? aheadM : aheadM + 10;
            if (Math.abs(keys.get(index).yM() - from.yM()) < SAME_ROW_M && wayM < least) {
                least = wayM;
                next = index;
            }
        }
        return next;
    }

    /** Below the last row of keys is the last button, which confirms once something is chosen. */
    private int upOrDown(Panel panel, int upward) {
        List<Panel.Button> keys = panel.keys();
        boolean onKey = at < keys.size();
        float x = onKey ? keys.get(at).xM() : 0;
        float y = onKey ? keys.get(at).yM() : 0;
        int next = onKey && upward < 0 ? keys.size() + panel.buttons().size() - 1 : at;
        float least = Float.MAX_VALUE;
        for (int index = 0; index < keys.size(); index++) {
            float aheadM = upward * (keys.get(index).yM() - y);
            float wayM = 100 * aheadM + Math.abs(keys.get(index).xM() - x);
            if (aheadM > SAME_ROW_M && wayM < least) {
                least = wayM;
                next = index;
            }
        }
        return next;
    }
}
