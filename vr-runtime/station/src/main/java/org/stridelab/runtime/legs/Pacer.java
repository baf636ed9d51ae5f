package org.stridelab.runtime.legs;

import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;

/** A rig that runs along a course's centre line, and leaps where it cannot run. */
public final class Pacer {
    private final Road road;
    private final CourseGround ground;
    private final Leaps leaps;
    private final Walker walker;
    private final Vector3d place = new Vector3d();
    private double alongM = Double.NaN;
    private double yaw;

    public Pacer(Rig rig, Course course, boolean dynamicAdjustment) {
        road = course.road();
        ground = new CourseGround(course);
        leaps = new Leaps(course, ground, rig.radiusM());
        walker = new Walker(rig, ground, dynamicAdjustment);
    }

    /** On a loop the distance may go on past a lap or start again. */
    public void moveTo(double newAlongM, double elapsedS) {
        double wayM = newAlongM - alongM;
        if (road.isLoop()) {
            wayM -= road.lengthM() * Math.rint(wayM / road.lengthM());
        }
        locate(newAlongM);
        int ticks = walker.isTeleport(place, elapsedS) ? 1 : Walker.ticksIn(elapsedS);
        for (int left = ticks - 1; left >= 0; left--) {
            if (ticks > 1) {
                locate(newAlongM - wayM * left / ticks);
            }
            walker.follow(place, yaw, !isLeaping(), elapsedS / ticks);
        }
    }

    public Walker walker() {
        return walker;
    }

    public boolean isLeaping() {
        return leaps.isInLeap(alongM);
    }

    /** How high it is over the surface below; NaN over a gap. */
    public double heightM() {
        return place.y - ground.heightAt(place.x, place.z);
    }

    /** Moves a placement to the surface below, with -z along it. */
    public Matrix4f standBelow(Matrix4f placement) {
        RoadPiece piece = road.pieceAt(alongM);
        return placement
                .translate((float) place.x, (float) (place.y - heightM()), (float) place.z)
                .rotateY((float) yaw)
                .rotateX((float) Math.atan(piece.riseM() / piece.lengthM()));
    }

    private void locate(double newAlongM) {
        alongM = newAlongM;
        RoadPoint point = road.pointAt(alongM);
        place.set(point.x(), point.y() + leaps.aboveM(alongM), point.z());
        yaw = point.yaw();
        ground.keepNear(alongM);
    }
}
