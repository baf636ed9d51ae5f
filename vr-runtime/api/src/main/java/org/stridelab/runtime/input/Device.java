package org.stridelab.runtime.input;

import java.util.List;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.settings.Handling;

/** Something that is tracked. */
public enum Device implements Labelled {
    HEAD(Channel.HEAD_X_M, Channel.HEAD_TRACKED),
    LEFT_HAND(Channel.LEFT_X_M, Channel.LEFT_TRACKED),
    RIGHT_HAND(Channel.RIGHT_X_M, Channel.RIGHT_TRACKED);

    public static final List<Device> ALL = List.of(values());
    public static final List<Device> HANDS = List.of(LEFT_HAND, RIGHT_HAND);

    private final Channel firstPoseChannel;
    private final Channel tracked;

    Device(Channel firstPoseChannel, Channel tracked) {
        this.firstPoseChannel = firstPoseChannel;
        this.tracked = tracked;
    }

    /** A hand's trigger. */
    public Channel trigger() {
        return this == LEFT_HAND ? Channel.LEFT_TRIGGER : Channel.RIGHT_TRIGGER;
    }

    /** A hand's grip. */
    public Channel grip() {
        return this == LEFT_HAND ? Channel.LEFT_GRIP : Channel.RIGHT_GRIP;
    }

    /** A hand's trigger or grip. */
    public Channel axisOf(Handling.Control control) {
        return control == Handling.Control.TRIGGER ? trigger() : grip();
    }

    /** A hand's stick, positive to the right. */
    public Channel stickX() {
        return this == LEFT_HAND ? Channel.LEFT_STICK_X : Channel.RIGHT_STICK_X;
    }

    /** A hand's stick, positive forward. */
    public Channel stickY() {
        return this == LEFT_HAND ? Channel.LEFT_STICK_Y : Channel.RIGHT_STICK_Y;
    }

    /** The index of x; y, z and the quaternion follow it. */
    int poseIndex() {
        return firstPoseChannel.index();
    }

    int trackedIndex() {
        return tracked.index();
    }
}
