package org.stridelab.runtime.locomotion;

import org.joml.Vector3dc;

/** One change to the body. */
public interface Move {
    /** The rules are checked once a tick, so a body that went much further in one could leap over a bend's grass. */
    double MAX_MPS = 100;

    void apply(MovableBody body);

    /** One tick of travel at a velocity in the world. */
    static Move at(Vector3dc velocity) {
        double seconds = Tick.SECONDS * Math.min(1, MAX_MPS / velocity.length());
        return by(velocity.x() * seconds, velocity.y() * seconds, velocity.z() * seconds);
    }

    static Move by(double dx, double dy, double dz) {
        return body -> body.move(dx, dy, dz);
    }

    static Move turning(double radians) {
        return body -> body.turn(radians);
    }
}
