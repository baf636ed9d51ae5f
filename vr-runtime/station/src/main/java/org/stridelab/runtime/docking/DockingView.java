package org.stridelab.runtime.docking;

import org.joml.Vector3dc;
import org.stridelab.runtime.input.Pose;

/** A zone's dockings, for those who only look. Poses are in the world, and mean something once the panel is shown. */
public interface DockingView {
    double SHAPE_HEIGHT_M = 0.5;
    double SHAPE_WIDTH_M = 0.4;
    double SHAPE_THICKNESS_M = 0.1;
    double BUTTON_RADIUS_M = 0.06;

    enum Phase {
        /** The participant has not reached the zone. */
        AHEAD,
        /** The panel appears when the participant stands still. */
        ARRIVING,
        /** Start can be touched. */
        READY,
        RUNNING,
        COUNTDOWN,
        FINISHED
    }

    Phase phase();

    double zoneAlongM();

    /** The floor point in front of which the task stands, facing it. */
    Pose panel();

    Vector3dc startButton();

    Vector3dc doneButton();

    Pose shape();

    Pose target();

    boolean isHeld();

    /** How many of the zone's dockings are done. */
    int done();
}
