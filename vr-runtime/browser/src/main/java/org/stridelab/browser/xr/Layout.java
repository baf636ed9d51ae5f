package org.stridelab.browser.xr;

import java.util.List;
import org.stridelab.runtime.display.Controllers;

/** Which of a controller's buttons and axes does what, as the WebXR input profiles number them. */
enum Layout {
    /** Also Pico's and other controllers with a stick and two buttons. Y pauses too, since most browsers keep the menu button. */
    TOUCH(Controllers.TOUCH, 2, 4, 5),
    INDEX(Controllers.INDEX, 2, 4, 4),
    /** The browser keeps the menu button of these two, and leaves VR at it, which pauses too. */
    MIXED_REALITY(Controllers.WAND, 2, 2, Layout.MENU),
    VIVE(Controllers.WAND, 0, 2, Layout.MENU),
    SIMPLE(Controllers.SIMPLE, 0, 2, Layout.MENU);

    static final int TRIGGER = 0;
    static final int SQUEEZE = 1;
    static final int STICK_CLICK = 3;
    static final int UPPER = 5;
    static final int MENU = 7;

    final Controllers kind;
    /** The first of the stick's two axes. */
    final int stick;

    final int lower;
    /** On the left controller, where it then has no other use. */
    final int pause;

    Layout(Controllers kind, int stick, int lower, int pause) {
        this.kind = kind;
        this.stick = stick;
        this.lower = lower;
        this.pause = pause;
    }

    /** A controller's profiles run from its own to the most general. */
    static Layout of(List<String> profiles) {
        if (profiles.contains("valve-index")) {
            return INDEX;
        }
        String all = String.join(" ", profiles);
        if (all.contains("touchpad")) {
            return all.contains("thumbstick") ? MIXED_REALITY : VIVE;
        }
        return all.contains("thumbstick") || all.contains("oculus-touch") ? TOUCH : SIMPLE;
    }
}
