package org.stridelab.runtime.locomotion;

/** One change to the body that a provider proposes. */
interface BodyTransformation {
    void apply(MovableBody body);

    /** Translates, under the collision constraint. */
    record OriginMovement(double dx, double dy, double dz) implements BodyTransformation {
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

    /** Turns under the head until the flattened gaze has this yaw in the world. */
    record CameraForwardAlignment(double yaw) implements BodyTransformation {
        @Override
        public void apply(MovableBody body) {
            body.turn(yaw - body.gazeYaw());
        }
    }
}
