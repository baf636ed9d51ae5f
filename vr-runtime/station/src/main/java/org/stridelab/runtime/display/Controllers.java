package org.stridelab.runtime.display;

import org.stridelab.protocols.files.Labelled;

/** What the participant holds, as far as it changes which buttons the instructions must name. */
public enum Controllers implements Labelled {
    TOUCH,
    INDEX,
    /** Vive and Windows Mixed Reality controllers, which have a trackpad and a menu button. */
    WAND,
    SIMPLE,
    DESKTOP,
    /** In a headset or at a desktop, for as long as the hands are steered with one. */
    GAMEPAD
}
