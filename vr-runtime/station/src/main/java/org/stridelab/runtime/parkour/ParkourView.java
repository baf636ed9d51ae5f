package org.stridelab.runtime.parkour;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.runtime.docking.DockingView;
import org.stridelab.runtime.docking.Workplace;

/** The state of the run, for those who only look: the renderer and simulated participants. */
public interface ParkourView {
    Course course();

    /** The running stage from 1, or 0 before the first banner. */
    int stage();

    RoadPlace place();

    /** Seconds since the first banner. */
    double clockS();

    /** Whether a coin, by its index in the course, has been taken. */
    boolean isTaken(int coin);

    int coinsTaken();

    /** The running stage's dockings, if it has any. */
    Optional<DockingView> docking();

    /** Whether the next banner blocks the way until the dockings are done. */
    boolean isBannerClosed();

    /** The practice table, where the course has one. */
    default @Nullable Workplace table() {
        return null;
    }

    /** Null in a trial without one. */
    default @Nullable Pace pacer() {
        return null;
    }
}
