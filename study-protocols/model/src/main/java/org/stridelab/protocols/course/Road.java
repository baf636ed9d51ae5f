package org.stridelab.protocols.course;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The centre line that a list of pieces makes. A road that ends where it began is a loop. */
public final class Road {
    private static final double CLOSING_TOLERANCE_M = 0.01;
    private static final double MAX_DRAWN_TURN = Math.toRadians(2);

    private final List<RoadPiece> pieces;
    private final double[] startsM;
    private final RoadPoint[] starts;
    private final boolean loop;

    Road(List<RoadPiece> pieces) {
        this.pieces = List.copyOf(pieces);
        startsM = new double[pieces.size() + 1];
        starts = new RoadPoint[pieces.size() + 1];
        starts[0] = new RoadPoint(0, 0, 0, 0);
        for (int i = 0; i < pieces.size(); i++) {
            startsM[i + 1] = startsM[i] + pieces.get(i).lengthM();
            starts[i + 1] = pointOn(i, pieces.get(i).lengthM());
        }
        RoadPoint end = starts[pieces.size()];
        loop = Math.abs(end.x()) + Math.abs(end.y()) + Math.abs(end.z()) < CLOSING_TOLERANCE_M
                && StrictMath.cos(end.yaw()) > 1 - 1e-8;
    }

    public List<RoadPiece> pieces() {
        return pieces;
    }

    public double lengthM() {
        return startsM[pieces.size()];
    }

    public boolean isLoop() {
        return loop;
    }

    public double startOfPieceM(int piece) {
        return startsM[piece];
    }

    public RoadPiece pieceAt(double alongM) {
        return pieces.get(indexAt(onRoad(alongM)));
    }

    /** The centre line at a distance; beyond the ends of a road that is no loop, the nearer end. */
    public RoadPoint pointAt(double alongM) {
        double onRoad = onRoad(alongM);
        int piece = indexAt(onRoad);
        return pointOn(piece, onRoad - startsM[piece]);
    }

    /** Points along one piece, from its start to its end, close enough together to draw it with straight lines. */
    List<RoadPoint> centreLine(int piece) {
        double lengthM = pieces.get(piece).lengthM();
        int segments = Math.max(1, (int) Math.ceil(Math.abs(pieces.get(piece).curvature()) * lengthM / MAX_DRAWN_TURN));
        return IntStream.rangeClosed(0, segments)
                .mapToObj(end -> pointOn(piece, lengthM * end / segments))
                .toList();
    }

    /**
     * The place nearest to a point, looked for within {@code reachM} along the road of where it last was. That keeps
     * a body on its own stretch where the road passes close to, over or under itself.
     */
    public RoadPlace locate(double x, double z, double nearAlongM, double reachM) {
        double from = loop ? nearAlongM - reachM : onRoad(nearAlongM - reachM);
        double to = loop ? nearAlongM + reachM : onRoad(nearAlongM + reachM);
        double lapStart = loop ? Math.floor(from / lengthM()) * lengthM() : 0;
        int piece = indexAt(from - lapStart);
        RoadPlace best = nearestOn(piece, lapStart, from, to, x, z);
        while (lapStart + startsM[piece + 1] < to) {
            if (++piece == pieces.size()) {
                piece = 0;
                lapStart += lengthM();
            }
            RoadPlace place = nearestOn(piece, lapStart, from, to, x, z);
            if (Math.abs(place.rightM()) < Math.abs(best.rightM())) {
                best = place;
            }
        }
        return best;
    }

    /** The place on the road under or over a point; where the road crosses itself, the one nearest in height. */
    Optional<RoadPlace> under(double x, double y, double z) {
        RoadPlace best = null;
        for (int index = 0; index < pieces.size(); index++) {
            RoadPiece piece = pieces.get(index);
            if (piece.gap()
                    || Math.max(Math.abs(x - starts[index].x()), Math.abs(z - starts[index].z()))
                            > piece.lengthM() + piece.widthM()) {
                continue;
            }
            RoadPlace place = nearestOn(index, 0, startsM[index], startsM[index + 1], x, z);
            RoadPoint abreast = pointAt(place.alongM()).toRight(place.rightM());
            if (Math.abs(place.rightM()) <= piece.widthM() / 2
                    && Math.abs(abreast.x() - x) + Math.abs(abreast.z() - z) < CLOSING_TOLERANCE_M
                    && (best == null
                            || Math.abs(abreast.y() - y)
                                    < Math.abs(pointAt(best.alongM()).y() - y))) {
                best = place;
            }
        }
        return Optional.ofNullable(best);
    }

    private RoadPlace nearestOn(int index, double lapStart, double from, double to, double x, double z) {
        RoadPiece piece = pieces.get(index);
        double startM = lapStart + startsM[index];
        double least = Math.max(0, from - startM);
        double most = Math.min(piece.lengthM(), to - startM);
        double middle = (least + most) / 2;
        RoadPoint point = pointOn(index, middle);
        double sin = StrictMath.sin(point.yaw());
        double cos = StrictMath.cos(point.yaw());
        double ahead = -(x - point.x()) * sin - (z - point.z()) * cos;
        double right = (x - point.x()) * cos - (z - point.z()) * sin;
        double k = piece.curvature();
        double further = k == 0 ? ahead : StrictMath.atan2(k * ahead, 1 + k * right) / k;
        double into = Math.max(least, Math.min(most, middle + further));
        RoadPoint nearest = pointOn(index, into);
        double dx = x - nearest.x();
        double dz = z - nearest.z();
        double side = dx * StrictMath.cos(nearest.yaw()) - dz * StrictMath.sin(nearest.yaw());
        return new RoadPlace(startM + into, Math.copySign(Math.sqrt(dx * dx + dz * dz), side));
    }

    private RoadPoint pointOn(int index, double intoM) {
        RoadPiece piece = pieces.get(index);
        RoadPoint start = starts[index];
        double turned = piece.curvature() * intoM;
        double chord = turned == 0 ? intoM : 2 * StrictMath.sin(turned / 2) / piece.curvature();
        double chordYaw = start.yaw() + turned / 2;
        return new RoadPoint(
                start.x() - chord * StrictMath.sin(chordYaw),
                start.y() + piece.riseM() * intoM / piece.lengthM(),
                start.z() - chord * StrictMath.cos(chordYaw),
                start.yaw() + turned);
    }

    private double onRoad(double alongM) {
        return loop ? alongM - Math.floor(alongM / lengthM()) * lengthM() : Math.max(0, Math.min(lengthM(), alongM));
    }

    private int indexAt(double onRoadM) {
        int found = Arrays.binarySearch(startsM, onRoadM);
        return Math.max(0, Math.min(pieces.size() - 1, found >= 0 ? found : -found - 2));
    }
}
