package org.stridelab.runtime.input;

import java.util.Arrays;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;

/** One tick's inputs, already quantised, so that the simulation sees exactly what a replay will. */
public final class InputFrame {
    private final int[] stored;

    InputFrame(int[] stored) {
        this.stored = stored;
    }

    /** The inputs of a recorded frame. */
    public static InputFrame of(Frame frame) {
        int[] stored = new int[Channel.INPUT_COUNT];
        Arrays.setAll(stored, frame::stored);
        return new InputFrame(stored);
    }

    /** An untracked device keeps the pose it last had. */
    public boolean isTracked(Device device) {
        return stored[device.trackedIndex()] != 0;
    }

    public Vector3d position(Device device, Vector3d dest) {
        int at = device.poseIndex();
        return dest.set(quantity(at), quantity(at + 1), quantity(at + 2));
    }

    public Quaterniond orientation(Device device, Quaterniond dest) {
        int at = device.poseIndex() + 3;
        dest.set(quantity(at), quantity(at + 1), quantity(at + 2), quantity(at + 3));
        return dest.lengthSquared() == 0 ? dest.identity() : dest.normalize();
    }

    public double axis(Channel axis) {
        return quantity(axis.index());
    }

    public boolean isDown(Channel button) {
        return stored[button.index()] != 0;
    }

    /** Writes the input channels of a frame that is being made. */
    public void copyInto(int[] frame) {
        System.arraycopy(stored, 0, frame, 0, stored.length);
    }

    private double quantity(int channel) {
        return Frame.quantity(stored[channel]);
    }
}
