package org.stridelab.runtime.tasks.reach;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.world.Point;

/** The way to a target, seen from above. */
record Line(List<Vector3dc> corners) {
    static Line of(Vector3dc start, Target target) {
        List<Vector3dc> corners = new ArrayList<>(List.of(new Vector3d(start)));
        Stream.concat(target.via().stream(), Stream.of(target.place())).forEach(corner -> {
            if (flat(corner).distanceM(flat(corners.get(corners.size() - 1))) > 0.01) {
                corners.add(corner);
            }
        });
        return new Line(corners);
    }

    /** The stretch that is nearest to a place, by the index of its end; 0 if the line has no length. */
    int stretchAt(Vector3dc place) {
        int nearest = 0;
        for (int end = 1; end < corners.size(); end++) {
            nearest = nearest == 0 || distanceM(place, end) < distanceM(place, nearest) ? end : nearest;
        }
        return nearest;
    }

    /** Positive to the right. The line goes on past its ends, since overshooting is no offset. */
    double offsetM(Vector3dc place) {
        int end = stretchAt(place);
        if (end == 0) {
            return Double.NaN;
        }
        Point from = flat(corners.get(end - 1));
        Point to = flat(corners.get(end));
        Point nearest = flat(place).nearestOn(from, to);
        double besideM = flat(place).sideOf(from, to) / from.distanceM(to);
        boolean atCorner = (end > 1 && nearest.equals(from)) || (end < corners.size() - 1 && nearest.equals(to));
        return atCorner ? Math.copySign(flat(place).distanceM(nearest), besideM) : besideM;
    }

    private double distanceM(Vector3dc place, int end) {
        return flat(place).distanceM(flat(place).nearestOn(flat(corners.get(end - 1)), flat(corners.get(end))));
    }

    private static Point flat(Vector3dc place) {
        return new Point(place.x(), place.z());
    }
}
