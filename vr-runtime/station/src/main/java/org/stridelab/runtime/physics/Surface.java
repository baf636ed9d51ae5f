package org.stridelab.runtime.physics;

/** What a piece of the course is. */
public enum Surface {
    ROAD,
    KERB,
    WALL
}
