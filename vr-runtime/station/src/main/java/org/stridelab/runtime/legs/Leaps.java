package org.stridelab.runtime.legs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;

/** The arcs that take the pacer over a course's gaps and walls. They go by distance, so they hold at any speed. */
final class Leaps {
    private static final double CLEARANCE_M = 0.3;
    private static final double HIGHEST_FREE_ARC_M = 3;

    private record Span(double fromM, double toM) {}

    /** A parabola that stands {@code arcM} high on the line between the levels of its ends. */
    private record Leap(Span span, double fromAboveM, double toAboveM, double arcM) {
        double shareAt(double alongM) {
            return (alongM - span.fromM()) / (span.toM() - span.fromM());
        }

        double aboveM(double share) {
            return fromAboveM + share * (toAboveM - fromAboveM) + arcM * 4 * share * (1 - share);
        }
    }

    private final CourseGround ground;
    private final double radiusM;
    private final List<Course.Wall> walls = new ArrayList<>();
    private final Leap[] leaps;

    /** {@code radiusM} is that of whatever leaps. */
    Leaps(Course course, CourseGround ground, double radiusM) {
        this.ground = ground;
        this.radiusM = radiusM;
        Road road = course.road();
        List<Span> spans = new ArrayList<>();
        // A leap can straddle the start of a loop, so the laps before and after count too.
        int laps = road.isLoop() ? 1 : 0;
        for (int lap = -laps; lap <= laps; lap++) {
            double lapM = lap * road.lengthM();
            for (int index = 0; index < road.pieces().size(); index++) {
                if (road.pieces().get(index).gap()) {
                    spans.add(around(lapM + road.startOfPieceM(index), lapM + road.startOfPieceM(index + 1), 0));
                }
            }
            course.walls()
                    .forEach(wall -> walls.add(new Course.Wall(lapM + wall.alongM(), wall.heightM(), wall.depthM())));
        }
        // Each face is an obstacle of its own, so that the top of a long wall is run along.
        for (Course.Wall wall : walls) {
            double endM = wall.alongM() + wall.depthM();
            spans.add(around(wall.alongM(), wall.alongM(), wall.heightM()));
            spans.add(around(endM, endM, wall.heightM()));
        }
        leaps = joined(spans).stream().map(this::leapOver).toArray(Leap[]::new);
    }

    boolean isInLeap(double alongM) {
        return indexAt(ground.onRoad(alongM)) >= 0;
    }

    /** How high over the centre line the pacer's floor is. */
    double aboveM(double alongM) {
        double onRoadM = ground.onRoad(alongM);
        int index = indexAt(onRoadM);
        return index < 0 ? ground.wallHeightM(onRoadM) : leaps[index].aboveM(leaps[index].shareAt(onRoadM));
    }

    private int indexAt(double onRoadM) {
        for (int index = 0; index < leaps.length; index++) {
            if (onRoadM > leaps[index].span().fromM()
                    && onRoadM < leaps[index].span().toM()) {
                return index;
            }
        }
        return -1;
    }

    private Span around(double fromM, double toM, double heightM) {
        double runUpM = radiusM + 0.7 + 0.7 * heightM;
        return new Span(fromM - runUpM, toM + runUpM);
    }

    private Leap leapOver(Span span) {
        Leap line = new Leap(span, ground.wallHeightM(span.fromM()), ground.wallHeightM(span.toM()), 0);
        double arcM = Math.min(HIGHEST_FREE_ARC_M, 0.14 * (span.toM() - span.fromM()));
        for (Course.Wall wall : walls) {
            for (double cornerM : new double[] {wall.alongM() - radiusM, wall.alongM() + wall.depthM() + radiusM}) {
                double share = line.shareAt(cornerM);
                if (share > 0 && share < 1) {
                    double shortM = wall.heightM() + CLEARANCE_M - line.aboveM(share);
                    arcM = Math.max(arcM, shortM / (4 * share * (1 - share)));
                }
            }
        }
        return new Leap(span, line.fromAboveM(), line.toAboveM(), arcM);
    }

    private static List<Span> joined(List<Span> spans) {
        List<Span> joined = new ArrayList<>();
        for (Span span :
                spans.stream().sorted(Comparator.comparingDouble(Span::fromM)).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && span.fromM() <= joined.get(last).toM()) {
                joined.set(
                        last,
                        new Span(
                                joined.get(last).fromM(),
                                Math.max(joined.get(last).toM(), span.toM())));
            } else {
                joined.add(span);
            }
        }
        return joined;
    }
}
