package org.stridelab.runtime.locomotion;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What a participant sees of teleporting. Places are in the world. */
public interface TeleportView {
    /** How many points the pointer has; 0 while no hand aims. */
    int pointCount();

    Vector3dc point(int index);

    /** Where letting go would lead. */
    Surroundings.@Nullable Landing aimedAt();

    /** Where a teleport that waits for its delay will lead. */
    Surroundings.@Nullable Landing pending();

    List<Surroundings.Landing> anchors();

    /** How many there have been. */
    int count();

    /** Of the fade, from 0 to 1. */
    double darkness();
}
