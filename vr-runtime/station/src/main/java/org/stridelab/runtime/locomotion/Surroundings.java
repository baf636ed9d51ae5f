package org.stridelab.runtime.locomotion;

import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.physics.Contact;

/** What providers can ask of the world. The defaults describe an empty one. */
public interface Surroundings {
    /**
     * A place where a teleport can end.
     *
     * @param up the ground's normal
     * @param yaw the direction that the road or the anchor faces
     */
    record Landing(Vector3dc point, Vector3dc up, double yaw, double alongM) {}

    /**
     * A wall within a hand's reach.
     *
     * @param yaw the road's direction, which runs through the wall
     * @param top where somebody who climbs over the edge here comes to stand
     */
    record Hold(double yaw, Vector3dc top) {}

    Surroundings EMPTY = new Surroundings() {};

    /** Whether a hand has an object in it. */
    default boolean isHolding(Device hand) {
        return false;
    }

    /** Whether a hand at this place is about to take or touch something. */
    default boolean isNearThing(Vector3dc hand) {
        return false;
    }

    /** Whether the first banner has been passed. */
    default boolean isClockRunning() {
        return true;
    }

    /** Whether the participant is in a docking zone whose dockings are not done. */
    default boolean isDocking() {
        return false;
    }

    /** The highest speed from which every bend ahead can be taken at a sideways acceleration, given a rate of braking. */
    default double bendSpeedMps(double sidewaysMps2, double brakingMps2) {
        return Double.POSITIVE_INFINITY;
    }

    /** The first solid surface on a line. */
    default @Nullable Contact trace(Vector3dc from, Vector3dc to) {
        return null;
    }

    /** Where a teleport that is aimed at a surface ends; null where the rules allow none. */
    default @Nullable Landing landingAt(Contact contact) {
        return null;
    }

    /** The share of the way to a landing that lies before the next banner. */
    default double shareBeforeBanner(Landing landing) {
        return 1;
    }

    default List<Landing> anchors() {
        return List.of();
    }

    default @Nullable Hold holdAt(Vector3dc hand) {
        return null;
    }

    /** Records an event. */
    default void note(String type, String cause, Map<String, Double> values) {}
}
