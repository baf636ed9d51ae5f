package org.stridelab.runtime.display;

import java.util.Locale;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.protocols.settings.Settings;

/** What the participant holds, as far as it changes which buttons the instructions must name. */
public enum Controllers {
    TOUCH,
    INDEX,
    /** Vive and Windows Mixed Reality controllers, which have a trackpad and a menu button. */
    WAND,
    SIMPLE,
    DESKTOP,
    /** In a headset or at a desktop, for as long as the hands are steered with one. */
    GAMEPAD;

    /** Whether a trial reads a controller's stick. */
    public static boolean areSticksNeeded(Gesture gesture, Settings settings) {
        return gesture.suitsGamepad()
                || (gesture == Gesture.POINT
                        && settings.choice("teleport.button").equals("stick"))
                || !settings.choice("turn.mode").equals("none");
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
