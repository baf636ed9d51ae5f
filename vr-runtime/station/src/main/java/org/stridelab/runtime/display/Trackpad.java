package org.stridelab.runtime.display;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** A Vive's pad is both its stick and its jump button. Where a trial needs both, a press at the edge is the stick, and one in the middle the button. */
public final class Trackpad {
    private static final double MIDDLE = 0.45;

    private final Device hand;
    private final Channel button;
    private boolean wasPressed;
    private boolean atEdge;

    public Trackpad(Device hand) {
        this.hand = hand;
        button = hand == Device.LEFT_HAND ? Channel.BUTTON_X : Channel.BUTTON_A;
    }

    /** A press stays what it began as, wherever the thumb slides. */
    public void separate(InputSample sample) {
        boolean pressed = sample.isDown(button);
        if (pressed && !wasPressed) {
            atEdge = Math.hypot(sample.axis(hand.stickX()), sample.axis(hand.stickY())) > MIDDLE;
        }
        wasPressed = pressed;
        sample.setButton(button, pressed && !atEdge);
        if (!pressed || !atEdge) {
            sample.setAxis(hand.stickX(), 0);
            sample.setAxis(hand.stickY(), 0);
        }
    }
}
