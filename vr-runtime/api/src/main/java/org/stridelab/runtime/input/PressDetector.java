package org.stridelab.runtime.input;

import org.stridelab.protocols.recording.Channel;

/** Tells the tick in which a button goes down. */
public final class PressDetector {
    private final Channel button;
    // A button that is already held at the start, or after a pause, was pressed for something else.
    private boolean wasDown = true;

    public PressDetector(Channel button) {
        this.button = button;
    }

    public boolean pressed(InputFrame input) {
        boolean pressed = input.isDown(button) && !wasDown;
        wasDown = input.isDown(button);
        return pressed;
    }

    public void rearm() {
        wasDown = true;
    }
}
