package org.stridelab.runtime.locomotion;

import org.joml.Vector3dc;

/** Where a line met the course. The normal has length 1, and faces the side that the line came from. */
public record Contact(Vector3dc point, Vector3dc normal, Surface surface) {}
