package org.stridelab.runtime.locomotion;

import java.util.Optional;
import org.stridelab.protocols.settings.Descriptor;

/** The state of the technique and its comfort aids, for those who only look. */
public interface TravelView {
    Descriptor technique();

    /** The direction in the world in which forward travel goes, as a yaw: the cart's, and else the gaze's. */
    double headingYaw();

    /** One of the technique's own channels, by its place in the descriptor. */
    double channel(int index);

    /** The vignette's aperture, which is 1 while it is open. */
    double aperture();

    /** The height in tracking space that stands on the ground: 0, unless the eyes are lifted. */
    double floorM();

    /** Whether a hand holds on to a wall, or the body is being helped over its top. */
    boolean isClimbing();

    /** Empty for any other technique. */
    Optional<TeleportView> teleport();
}
