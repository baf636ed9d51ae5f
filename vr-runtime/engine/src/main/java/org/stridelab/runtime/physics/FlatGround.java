package org.stridelab.runtime.physics;

import org.joml.Vector3d;

/** An endless floor at height 0. */
public final class FlatGround implements BodyConstraint {
    private boolean grounded = true;

    @Override
    public void move(Vector3d groundPoint, double dx, double dy, double dz) {
        groundPoint.add(dx, dy, dz);
        grounded = groundPoint.y <= 0;
        groundPoint.y = Math.max(0, groundPoint.y);
    }

    @Override
    public boolean isGrounded() {
        return grounded;
    }

    @Override
    public boolean hitCeiling() {
        return false;
    }
}
