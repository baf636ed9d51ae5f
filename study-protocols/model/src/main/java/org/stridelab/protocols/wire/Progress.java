package org.stridelab.protocols.wire;

import org.jspecify.annotations.Nullable;

/**
 * Where a station stands in its session.
 *
 * @param step the one that it is at, from 0
 * @param held whether it has been told to pause, which between trials holds the next one
 * @param awaitsBrowser whether it waits for the step to be answered in a browser
 * @param signal null between trials
 */
public record Progress(
        int step,
        boolean held,
        boolean awaitsBrowser,
        @Nullable Signal signal) {
    /** How well a trial is being sensed and drawn just now, and where the participant faces (0 toward -z, positive to the left). */
    public record Signal(
            boolean head, boolean leftHand, boolean rightHand, int framesPerSecond, int yawDeg, boolean rating) {}
}
