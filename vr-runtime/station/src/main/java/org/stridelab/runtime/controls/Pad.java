package org.stridelab.runtime.controls;

import org.jspecify.annotations.Nullable;

/** The platform's gamepad. */
public interface Pad {
    enum Part {
        LEFT_X,
        LEFT_Y,
        RIGHT_X,
        RIGHT_Y,
        LEFT_TRIGGER,
        RIGHT_TRIGGER,
        A,
        B,
        X,
        LEFT_BUMPER,
        RIGHT_BUMPER,
        UP,
        DOWN,
        LEFT,
        RIGHT,
        START
    }

    /** Reads it, and returns its name; null while there is none. */
    @Nullable
    String poll();

    /** A stick's axis from -1 to 1, rightward and upward; a trigger from 0 to 1; a button 0 or 1. Only while there is a gamepad. */
    double value(Part part);
}
