package org.stridelab.protocols.recording;

import java.util.Locale;
import java.util.Optional;

/**
 * The values that every frame has, in their stored order: the inputs, in tracking space, then what the simulation
 * made of them. The order is part of the recording format.
 */
public enum Channel {
    HEAD_X_M,
    HEAD_Y_M,
    HEAD_Z_M,
    HEAD_QX,
    HEAD_QY,
    HEAD_QZ,
    HEAD_QW,
    LEFT_X_M,
    LEFT_Y_M,
    LEFT_Z_M,
    LEFT_QX,
    LEFT_QY,
    LEFT_QZ,
    LEFT_QW,
    RIGHT_X_M,
    RIGHT_Y_M,
    RIGHT_Z_M,
    RIGHT_QX,
    RIGHT_QY,
    RIGHT_QZ,
    RIGHT_QW,
    LEFT_TRIGGER,
    RIGHT_TRIGGER,
    LEFT_GRIP,
    RIGHT_GRIP,
    LEFT_STICK_X,
    LEFT_STICK_Y,
    RIGHT_STICK_X,
    RIGHT_STICK_Y,
    HEAD_TRACKED,
    LEFT_TRACKED,
    RIGHT_TRACKED,
    BUTTON_A,
    BUTTON_B,
    BUTTON_X,
    BUTTON_Y,
    BUTTON_MENU,
    BUTTON_LEFT_STICK,
    BUTTON_RIGHT_STICK,
    RIG_X_M,
    RIG_Y_M,
    RIG_Z_M,
    RIG_QX,
    RIG_QY,
    RIG_QZ,
    RIG_QW,
    RIG_SCALE,
    SPEED_MPS;

    public static final int COUNT = values().length;
    /** The inputs are the channels before this index. */
    public static final int INPUT_COUNT = RIG_X_M.index();

    @SuppressWarnings("EnumOrdinal")
    public int index() {
        return ordinal();
    }

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** For a part of a device's pose, the flag that says whether it was measured. */
    public Optional<Channel> trackedBy() {
        if (compareTo(LEFT_TRIGGER) >= 0) {
            return Optional.empty();
        }
        return Optional.of(
                compareTo(LEFT_X_M) < 0 ? HEAD_TRACKED : compareTo(RIGHT_X_M) < 0 ? LEFT_TRACKED : RIGHT_TRACKED);
    }

    /** Whether the channel is 0 or 1, and not a quantity. */
    public boolean isFlag() {
        return compareTo(HEAD_TRACKED) >= 0 && compareTo(RIG_X_M) < 0;
    }
}
