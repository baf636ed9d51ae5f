package org.stridelab.runtime.locomotion;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A place to stand.
 *
 * @param up the ground's normal
 * @param yaw the direction that the road or the anchor faces
 * @param alongM how far along the road it is; 0 in a world without one
 */
public record Landing(Vector3dc point, Vector3dc up, double yaw, double alongM) {
    public static final Vector3dc UP = new Vector3d(0, 1, 0);
}
