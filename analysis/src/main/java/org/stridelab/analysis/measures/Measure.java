package org.stridelab.analysis.measures;

import java.util.Locale;

/** What is measured of a trial and of each of its stages, in the order of the export's columns. */
public enum Measure {
    TIME_S,
    TRAVEL_TIME_S,
    COINS,
    COINS_AVAILABLE,
    RESPAWNS,
    DISTANCE_M,
    DOCKING_POSITION_ERROR_M,
    DOCKING_ANGLE_ERROR_DEG,
    DOCKING_COURSE_ERROR_M,
    DOCKING_TIME_S,
    DOCKINGS,
    ELAPSED_S,
    PATH_DEVIATION_M,
    COLLISIONS,
    JUMPS,
    PAUSES,
    PAUSED_S,
    TRACKING_LOSSES,
    TRACKING_LOST_S,
    LATE_FRAMES,
    TELEPORTS,
    PACER_DISTANCE_M,
    PACER_LEAD_M;

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }
}
