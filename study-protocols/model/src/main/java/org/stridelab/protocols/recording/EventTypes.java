package org.stridelab.protocols.recording;

/** The events that the engine writes, and the names of their values. */
public final class EventTypes {
    public static final String TRIAL_BEGIN = "trial-begin";
    public static final String STAGE_START = "stage-start";
    public static final String STAGE_END = "stage-end";
    public static final String STAGE_ABANDONED = "stage-abandoned";
    public static final String PHASE_START = "phase-start";
public static final String PHASE_END = "phase-end";
public static final String ZONE = "zone";
public static final String TRIAL_END = "trial-end";
    public static final String JUMP = "jump";
    public static final String RESPAWN = "respawn";
    public static final String TELEPORT = "teleport";
    public static final String SNAP_TURN = "snap-turn";
    public static final String CLIMB = "climb";
    public static final String TECHNIQUE = "technique";
    public static final String COLLISION = "collision";
    public static final String GRAB = "grab";
    public static final String RELEASE = "release";
    public static final String TRACKING_LOST = "tracking-lost";
    public static final String TRACKING_REGAINED = "tracking-regained";
    public static final String CALIBRATION = "calibration";
    public static final String RECENTRE = "recentre";
    public static final String PAUSE = "pause";
    public static final String RESUME = "resume";
    public static final String STOP = "stop";
    public static final String LATE_FRAMES = "late-frames";

    public static final String PHASE = "phase";
public static final String STOPS = "stops";
public static final String DISTANCE_M = "distance_m";
    public static final String PATH_DEVIATION_M = "path_deviation_m";
    public static final String ROTATION_DEG = "rotation_deg";
    public static final String POSITION_ERROR_M = "position_error_m";
    public static final String ANGLE_ERROR_DEG = "angle_error_deg";
    public static final String COURSE_ERROR_M = "course_error_m";
    public static final String PAUSED_S = "paused_s";
    public static final String ANGLE_DEG = "angle_deg";
    public static final String PACER_DISTANCE_M = "pacer_distance_m";
    public static final String PACER_LEAD_M = "pacer_lead_m";
    public static final String COUNT = "count";

    private EventTypes() {}
}
