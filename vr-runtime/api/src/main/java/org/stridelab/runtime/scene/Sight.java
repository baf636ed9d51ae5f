package org.stridelab.runtime.scene;

import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Surroundings;

/** The frame that is being drawn. */
public interface Sight {
    /** In the world. */
    Vector3fc eye();

    /** At the eyes and level, for signs. It turns after the head with some ease. */
    Matrix4fc ahead();

    BodyView body();

    Surroundings surroundings();

    /** For animations; it runs on in a pause. */
    double timeS();

    /** Since the last frame. */
    float elapsedS();

    /** How far the frame lies between the last two ticks, from 0 to 1. */
    double shareOfTick();

    /** Whether the trial is paused, or over. */
    boolean isStill();

    /** Whether they stand at a task's workplace, which nothing should hide. */
    boolean isAtWork();

    /** False in a pause, and in a replay that is seen from outside. */
    boolean showsSigns();
}
