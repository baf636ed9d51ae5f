package org.stridelab.runtime.locomotion;

/**
 * A researcher's own way to travel. The class has a public constructor that takes the trial's {@link Settings}, and a new
 * one is made for each trial.
 *
 * <p>A trial replays only if the class works from its settings and its ticks alone: no clock, no unseeded chance, no
 * static state, and {@link StrictMath} in place of {@code Math.sin}, {@code exp} and their like.
 */
public interface Technique {
    /** Called 90 times a second, whatever the display's rate. */
    void step(Tick tick);

    /** Input was interrupted, as by a pause or lost tracking: forget past poses, so that the gap is not taken for motion. */
    default void rearm() {}

    /** The participant was put back at a banner: forget any speed. {@link #rearm} follows. */
    default void halt() {}
}
