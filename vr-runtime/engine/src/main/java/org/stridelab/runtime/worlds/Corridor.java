package org.stridelab.runtime.worlds;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.runtime.physics.CourseMesh;

/** The band along the road within which a body must stay, on the ground, in the air and in a teleport. So there are no shortcuts. */
final class Corridor {
    private static final double BEYOND_KERB_M = 1.5;
    private static final double STEP_M = 0.5;

    private Corridor() {}

    static boolean holds(Road road, RoadPlace place) {
        return Math.abs(place.rightM())
                <= road.pieceAt(place.alongM()).widthM() / 2 + CourseMesh.KERB_WIDTH_M + BEYOND_KERB_M;
    }

    /** The place at the end of a straight line, seen from above; null if the line leaves the corridor. */
    static @Nullable RoadPlace follow(Road road, RoadPlace start, Vector3dc from, Vector3dc to) {
        List<RoadPlace> places = placesOn(road, start, from, to);
        for (int i = 0; i < places.size(); i++) {
            if (!holds(road, places.get(i))) {
                return null;
            }
        }
        return places.get(places.size() - 1);
    }

    /** How far such a line lies from the centre line. */
    static double meanDeviationM(Road road, RoadPlace start, Vector3dc from, Vector3dc to) {
        List<RoadPlace> places = placesOn(road, start, from, to);
        double sumM = 0;
        RoadPlace before = start;
        for (RoadPlace place : places) {
            sumM += (Math.abs(before.rightM()) + Math.abs(place.rightM())) / 2;
            before = place;
        }
        return sumM / places.size();
    }

    private static List<RoadPlace> placesOn(Road road, RoadPlace start, Vector3dc from, Vector3dc to) {
        int steps = 1 + (int) (Vector2d.distance(from.x(), from.z(), to.x(), to.z()) / STEP_M);
        List<RoadPlace> places = new ArrayList<>(steps);
        RoadPlace place = start;
        for (int step = 1; step <= steps; step++) {
            double share = (double) step / steps;
            place = road.locate(
                    from.x() + (to.x() - from.x()) * share,
                    from.z() + (to.z() - from.z()) * share,
                    place.alongM(),
                    2 + 4 * STEP_M);
            places.add(place);
        }
        return places;
    }
}
