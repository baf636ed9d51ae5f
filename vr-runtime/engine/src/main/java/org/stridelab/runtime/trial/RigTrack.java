package org.stridelab.runtime.trial;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;

/** The rig's last two ticks, from which a display of any rate takes a pose that moves evenly. */
public final class RigTrack {
    private static final double NANOS_PER_TICK = 1e9 / Ticks.PER_SECOND;

    private final Vector3d earlier = new Vector3d();
    private final Vector3d later = new Vector3d();
    private final Quaterniond earlierTurn = new Quaterniond();
    private final Quaterniond laterTurn = new Quaterniond();
    private double earlierScale = 1;
    private double laterScale = 1;
    private long laterNanos;
    private int ticks;
    private int leaps;

    RigTrack() {}

    /** The pose one tick before a time, which the ticks so far always span. */
    public void poseAt(long nanos, Vector3d position, Quaterniond orientation) {
        double share = shareAt(nanos);
        earlier.lerp(later, share, position);
        earlierTurn.nlerp(laterTurn, share, orientation);
    }

    /** The scale that goes with that pose. */
    public double scaleAt(long nanos) {
        return earlierScale + (laterScale - earlierScale) * shareAt(nanos);
    }

    /** How far that pose lies between the last two ticks. */
    public double shareAt(long nanos) {
        return Math.max(0, Math.min(1, (nanos - laterNanos) / NANOS_PER_TICK));
    }

    public int ticks() {
        return ticks;
    }

    /** How often the rig was put somewhere else, as by a respawn. A leap is never interpolated. */
    public int leaps() {
        return leaps;
    }

    /** {@code smooth} is false for the first tick after the input was interrupted, and for a snap turn or a teleport. */
    void add(long nanos, Frame frame, boolean smooth, boolean leapt) {
        earlier.set(later);
        earlierTurn.set(laterTurn);
        earlierScale = laterScale;
        later.set(frame.get(Channel.RIG_X_M), frame.get(Channel.RIG_Y_M), frame.get(Channel.RIG_Z_M));
        laterTurn
                .set(
                        frame.get(Channel.RIG_QX),
                        frame.get(Channel.RIG_QY),
                        frame.get(Channel.RIG_QZ),
                        frame.get(Channel.RIG_QW))
                .normalize();
        laterScale = frame.get(Channel.RIG_SCALE);
        if (leapt || !smooth) {
            earlier.set(later);
            earlierTurn.set(laterTurn);
            earlierScale = laterScale;
        }
        leaps += leapt ? 1 : 0;
        ticks++;
        laterNanos = nanos;
    }
}
