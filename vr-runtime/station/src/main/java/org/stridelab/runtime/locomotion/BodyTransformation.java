package org.stridelab.runtime.locomotion;

import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Ticks;

/** One change to the body that a provider proposes. A lambda is the seventh kind, the delegate. */
interface BodyTransformation {
    void apply(MovableBody body);

    /** Translates, under the collision constraint. */
    record OriginMovement(double dx, double dy, double dz) implements BodyTransformation {
        /** The rules are checked once a tick, so a body that went much further in one could leap over a bend's grass. */
        private static final double FASTEST_MPS = 100;

        static OriginMovement ofOneTick(Vector3dc velocity) {
            double seconds = Ticks.SECONDS_EACH * Math.min(1, FASTEST_MPS / velocity.length());
            return new OriginMovement(velocity.x() * seconds, velocity.y() * seconds, velocity.z() * seconds);
        }

        @Override
        public void apply(MovableBody body) {
            body.move(dx, dy, dz);
        }
    }

    /** Puts the body's ground point at a place. */
    record GroundPosition(double x, double y, double z) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.setGroundPoint(x, y, z);
        }
    }

    /** Turns about the origin's up axis, and leaves the ground point where it is. */
    record YawRotation(double radians) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.turn(radians);
        }
    }

    /** Sets the uniform scale, and leaves the ground point where it is. */
    record Scale(double scale) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.setScale(scale);
        }
    }

    /** Tilts the origin's up axis to a direction of length 1. The origin stays, and so the body does not. */
    record UpAlignment(Vector3dc up) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.tiltTo(up);
        }
    }

    /** Turns under the head until the flattened gaze has this yaw in the world. */
    record CameraForwardAlignment(double yaw) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.turnTo(yaw);
        }
    }
}
