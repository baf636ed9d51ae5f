package org.stridelab.runtime.legs;

import java.util.stream.IntStream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.physics.CourseMesh;

/**
 * A course's road, kerbs and wall tops. It is asked many times in a tick, so unlike {@link Road#locate} it makes no
 * garbage. It goes from piece to piece, and so never strays to a stretch that passes above or below.
 */
final class CourseGround implements Ground {
    private static final int MAX_PIECES_AWAY = 32;

    /** A piece, and its middle. */
    private record Stretch(RoadPiece piece, double middleM, RoadPoint middle, double sin, double cos) {}

    private final Road road;
    private final double kerbHeightM;
    private final Stretch[] stretches;
    private final Course.Wall[] walls;
    private int own;

    CourseGround(Course course) {
        road = course.road();
        kerbHeightM = course.kerbHeightM();
        walls = course.walls().toArray(Course.Wall[]::new);
        stretches = IntStream.range(0, road.pieces().size())
                .mapToObj(index -> stretch(course.road(), index))
                .toArray(Stretch[]::new);
    }

    /** Says which stretch is meant from now on. */
    void keepNear(double alongM) {
        double onRoadM = onRoad(alongM);
        while (own > 0 && onRoadM < road.startOfPieceM(own)) {
            own--;
        }
        while (own < stretches.length - 1 && onRoadM >= road.startOfPieceM(own + 1)) {
            own++;
        }
    }

    @Override
    public double heightAt(double x, double z) {
        int index = own;
        int way = 0;
        for (int tried = 0; tried < MAX_PIECES_AWAY && index >= 0 && index < stretches.length; tried++) {
            Stretch stretch = stretches[index];
            double dx = x - stretch.middle().x();
            double dz = z - stretch.middle().z();
            double ahead = -dx * stretch.sin() - dz * stretch.cos();
            double right = dx * stretch.cos() - dz * stretch.sin();
            double k = stretch.piece().curvature();
            double pastMiddleM = k == 0 ? ahead : Math.atan2(k * ahead, 1 + k * right) / k;
            // Rounding can leave a point between two pieces, each of which would pass it to the other.
            if (Math.abs(pastMiddleM) <= stretch.piece().lengthM() / 2 || way * pastMiddleM < 0) {
                return heightOn(stretch, pastMiddleM, k == 0 ? right : (Math.hypot(k * ahead, 1 + k * right) - 1) / k);
            }
            way = pastMiddleM > 0 ? 1 : -1;
            index = road.isLoop() ? Math.floorMod(index + way, stretches.length) : index + way;
        }
        return Double.NaN;
    }

    /** Over the road; 0 where there is none. */
    double wallHeightM(double alongM) {
        double onRoadM = onRoad(alongM);
        double heightM = 0;
        for (Course.Wall wall : walls) {
            if (onRoad(onRoadM - wall.alongM()) <= wall.depthM() && (road.isLoop() || onRoadM >= wall.alongM())) {
                heightM = Math.max(heightM, wall.heightM());
            }
        }
        return heightM;
    }

    /** The same place within the first lap, or the nearer end of a road that is no loop. */
    double onRoad(double alongM) {
        return road.isLoop()
                ? alongM - Math.floor(alongM / road.lengthM()) * road.lengthM()
                : Curves.clamp(alongM, 0, road.lengthM());
    }

    private double heightOn(Stretch stretch, double pastMiddleM, double rightM) {
        RoadPiece piece = stretch.piece();
        double roadY = stretch.middle().y() + piece.riseM() * pastMiddleM / piece.lengthM();
        double wallM = wallHeightM(stretch.middleM() + pastMiddleM);
        if (wallM > 0 && Math.abs(rightM) <= CourseMesh.wallHalfWidthM(piece)) {
            return roadY + wallM;
        }
        double beyondEdgeM = Math.abs(rightM) - piece.widthM() / 2;
        if (piece.gap() || beyondEdgeM > (kerbHeightM > 0 ? CourseMesh.KERB_WIDTH_M : 0)) {
            return Double.NaN;
        }
        return beyondEdgeM > 0 ? roadY + kerbHeightM : roadY;
    }

    private static Stretch stretch(Road road, int index) {
        RoadPiece piece = road.pieces().get(index);
        double middleM = road.startOfPieceM(index) + piece.lengthM() / 2;
        RoadPoint middle = road.pointAt(middleM);
        return new Stretch(piece, middleM, middle, Math.sin(middle.yaw()), Math.cos(middle.yaw()));
    }
}
