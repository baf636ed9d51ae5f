package org.stridelab.runtime.trial;

import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;

/** The rig's last two ticks, from which a display of any rate takes a pose that moves evenly. */
public final class RigTrack {
    private static final double NANOS_PER_TICK = 1e9 / Ticks.PER_SECOND;
    /** A real step against a wall moves the rig too, but by less than this in a tick. */
    private static final double SLACK_M = 0.05;

    private static final double MOST_TURN_RAD = Math.toRadians(10);

    private final Vector3d earlier = new Vector3d();
    private final Vector3d later = new Vector3d();
    private final Quaterniond earlierTurn = new Quaterniond();
    private final Quaterniond laterTurn = new Quaterniond();
    private long laterNanos;
    private int ticks;
    private int leaps;

    RigTrack() {}

    /** The pose one tick before a time, which the ticks so far always span. */
    public void poseAt(long nanos, Vector3d position, Quaterniond orientation) {
        double share = Math.max(0, Math.min(1, (nanos - laterNanos) / NANOS_PER_TICK));
        earlier.lerp(later, share, position);
        earlierTurn.nlerp(laterTurn, share, orientation);
    }

    public int ticks() {
        return ticks;
    }

    /** How often the rig was put somewhere else, as by a respawn. A leap is never interpolated. */
    public int leaps() {
        return leaps;
    }

    /** {@code continuous} is false for the first tick after the input was interrupted. */
    void add(long nanos, Frame frame, boolean continuous) {
        earlier.set(later);
        earlierTurn.set(laterTurn);
        later.set(frame.get(Channel.RIG_X_M), frame.get(Channel.RIG_Y_M), frame.get(Channel.RIG_Z_M));
        laterTurn
                .set(
                        frame.get(Channel.RIG_QX),
                        frame.get(Channel.RIG_QY),
                        frame.get(Channel.RIG_QZ),
                        frame.get(Channel.RIG_QW))
                .normalize();
        double travelledM = frame.get(Channel.SPEED_MPS) * Ticks.SECONDS_EACH;
        boolean leapt = continuous
                && (Vector2d.distance(earlier.x, earlier.z, later.x, later.z) > travelledM + SLACK_M
                        || Math.abs(earlierTurn.dot(laterTurn)) < StrictMath.cos(MOST_TURN_RAD / 2));
        if (leapt || !continuous) {
            earlier.set(later);
            earlierTurn.set(laterTurn);
        }
        leaps += leapt ? 1 : 0;
        ticks++;
        laterNanos = nanos;
    }
}
