package org.stridelab.runtime.input;

import java.util.List;
import java.util.Locale;
import org.stridelab.protocols.recording.Channel;

/** An input that only some trials read. Those record it after all their other channels. */
public enum ExtraInput {
    LEFT_AIM_X,
    LEFT_AIM_Y,
    LEFT_AIM_Z,
    RIGHT_AIM_X,
    RIGHT_AIM_Y,
    RIGHT_AIM_Z,
    GAMEPAD_LEFT_X,
    GAMEPAD_LEFT_Y,
    GAMEPAD_RIGHT_X,
    GAMEPAD_RIGHT_Y,
    GAMEPAD_LEFT_TRIGGER,
    GAMEPAD_RIGHT_TRIGGER,
    GAMEPAD_A,
    GAMEPAD_B,
    GAMEPAD_X,
    GAMEPAD_LEFT_BUMPER,
    GAMEPAD_RIGHT_BUMPER,
    GAMEPAD_UP,
    GAMEPAD_DOWN;

    static final List<ExtraInput> ALL = List.of(values());

    /** The direction in which each controller points, in tracking space. It differs from the grip pose by make. */
    public static final List<ExtraInput> AIMS = ALL.subList(0, ALL.indexOf(GAMEPAD_LEFT_X));

    /** Sticks count up and right as positive. */
    public static final List<ExtraInput> GAMEPAD = ALL.subList(AIMS.size(), ALL.size());

    /** How many values a sample or a frame holds, these after the common ones. */
    static final int END = Channel.INPUT_COUNT + ALL.size();

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static ExtraInput gamepadX(Device hand) {
        return hand == Device.LEFT_HAND ? GAMEPAD_LEFT_X : GAMEPAD_RIGHT_X;
    }

    public static ExtraInput gamepadY(Device hand) {
        return hand == Device.LEFT_HAND ? GAMEPAD_LEFT_Y : GAMEPAD_RIGHT_Y;
    }

    public static ExtraInput gamepadTrigger(Device hand) {
        return hand == Device.LEFT_HAND ? GAMEPAD_LEFT_TRIGGER : GAMEPAD_RIGHT_TRIGGER;
    }

    static int aimIndex(Device hand) {
        return (hand == Device.LEFT_HAND ? LEFT_AIM_X : RIGHT_AIM_X).index();
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return Channel.INPUT_COUNT + ordinal();
    }
}
