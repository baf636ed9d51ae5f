package org.stridelab.runtime.input;

import java.util.Arrays;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Channel;

/** What a source reads at one moment, in tracking space. A source may fill the same sample again and again. */
public final class InputSample {
    private static final double FURTHEST_M = 1000;

    private final double[] values = new double[ExtraInput.END];

    /** A sample with nothing tracked and nothing pressed. */
    public InputSample() {
        for (Device device : Device.ALL) {
            values[device.poseIndex() + 6] = 1;
        }
    }

    /** Sets a tracked pose. One that no tracker could have measured counts as lost tracking. */
    public void setPose(Device device, Vector3dc position, Quaterniondc orientation) {
        double length = Math.sqrt(orientation.lengthSquared());
        if (!(position.length() < FURTHEST_M && length > 0.5 && length < 2)) {
            loseTracking(device);
            return;
        }
        int at = device.poseIndex();
        values[at] = position.x();
        values[at + 1] = position.y();
        values[at + 2] = position.z();
        values[at + 3] = orientation.x() / length;
        values[at + 4] = orientation.y() / length;
        values[at + 5] = orientation.z() / length;
        values[at + 6] = orientation.w() / length;
        values[device.trackedIndex()] = 1;
    }

    public void loseTracking(Device device) {
        values[device.trackedIndex()] = 0;
    }

    /** Sets a trigger, a grip or a stick's axis. */
    public void setAxis(Channel axis, double value) {
        if (axis.compareTo(Channel.LEFT_TRIGGER) < 0 || axis.compareTo(Channel.RIGHT_STICK_Y) > 0) {
            throw new IllegalArgumentException(axis + " is not an axis");
        }
        values[axis.index()] = Double.isNaN(value) ? 0 : Math.max(-1, Math.min(1, value));
    }

    /** Puts every trigger, grip and stick at rest. */
    public void releaseAxes() {
        Arrays.fill(values, Channel.LEFT_TRIGGER.index(), Channel.RIGHT_STICK_Y.index() + 1, 0);
    }

    public void setButton(Channel button, boolean down) {
        if (!button.isFlag() || button.compareTo(Channel.BUTTON_A) < 0) {
            throw new IllegalArgumentException(button + " is not a button");
        }
        values[button.index()] = down ? 1 : 0;
    }

    /** Sets where a hand points, as a direction of length 1. */
    public void setAim(Device hand, double x, double y, double z) {
        boolean sound = Math.abs(Vector3d.length(x, y, z) - 1) < 0.5;
        int at = ExtraInput.aimIndex(hand);
        values[at] = sound ? x : 0;
        values[at + 1] = sound ? y : 0;
        values[at + 2] = sound ? z : 0;
    }

    /** Sets a gamepad's axis, or with 0 or 1 its button. */
    public void setExtra(ExtraInput input, double value) {
        values[input.index()] = Double.isNaN(value) ? 0 : Math.max(-1, Math.min(1, value));
    }

    public double axis(Channel axis) {
        return values[axis.index()];
    }

    public boolean isDown(Channel button) {
        return values[button.index()] != 0;
    }

    double value(int channel) {
        return values[channel];
    }

    public boolean isTracked(Device device) {
        return values[device.trackedIndex()] == 1;
    }

    void copyFrom(InputSample other) {
        System.arraycopy(other.values, 0, values, 0, values.length);
    }
}
