package org.stridelab.runtime.locomotion;

/** What a piece of the world is. An open world's floor is road, and its solids are walls. */
public enum Surface {
    ROAD,
    KERB,
    WALL
}
