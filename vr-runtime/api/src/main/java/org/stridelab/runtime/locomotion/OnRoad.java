package org.stridelab.runtime.locomotion;

import org.joml.Vector3dc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPlace;

/** Where the body is on a course's road. */
public interface OnRoad {
    Course course();

    RoadPlace place();

    /** The place at the end of the tick before. */
    RoadPlace before();

    /** Locates a point, given another whose place is the current one or near it. */
    RoadPlace locate(Vector3dc point, Vector3dc known);

    /** The centre line there. */
    Landing at(double alongM);

    /** Whether the body is beside the road, or more than this far below it. */
    boolean hasLeft(double depthM);

    /** How far this tick's way lies from the centre line, on average. */
    double meanDeviationM();

    /** Says where the running stage ends, and how far a teleport may lead. NaN lets it lead just past that end. */
    void limit(double stageEndM, double furthestLandingM);
}
