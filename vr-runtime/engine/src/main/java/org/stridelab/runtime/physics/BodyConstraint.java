package org.stridelab.runtime.physics;

import org.joml.Vector3d;

/** What the world lets a body do. */
public interface BodyConstraint {
    /** Moves a body's ground point by as much of the displacement as the world allows. */
    void move(Vector3d groundPoint, double dx, double dy, double dz);

    /** Whether the last move ended on something that bears the body. */
    boolean isGrounded();

    /** Whether the last move met something from below. */
    boolean hitCeiling();
}
