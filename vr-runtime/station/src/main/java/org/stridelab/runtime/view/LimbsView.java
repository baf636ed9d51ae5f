package org.stridelab.runtime.view;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.runtime.legs.Foot;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;

/** Draws legs, in one call each for shoes, joints and segments. Their thickness goes by their ankles' height. */
final class LimbsView {
    record Look(int upper, int lower, int joint, int shoe, double thickness, float shoeLength) {}

    private final Look look;
    private final Vector3d line = new Vector3d();
    private final Vector3d hinge = new Vector3d();
    private final Vector3d across = new Vector3d();
    private double opacity = 1;

    LimbsView(Look look) {
        this.look = look;
    }

    /** Holds for all that is added from now on. */
    void fadeTo(double newOpacity) {
        opacity = newOpacity;
    }

    Matrix4f add(Shape shape, int colour, Scene scene) {
        return scene.add(opacity < 1 ? Scene.Layer.GLASS : Scene.Layer.SOLID, shape, Colours.tint(colour, opacity));
    }

    void drawShoesAndJoints(List<Foot> limbs, Scene scene) {
        for (int index = 0; index < limbs.size(); index++) {
            Foot limb = limbs.get(index);
            moveTo(add(RobotParts.SHOE, look.shoe(), scene), limb.ankle())
                    .rotateY((float) limb.footYaw())
                    .rotateX((float) limb.footPitch())
                    .scale((float) limb.ankleHeightM())
                    .scale(1, 1, look.shoeLength());
        }
        for (int index = 0; index < limbs.size(); index++) {
            Foot limb = limbs.get(index);
            double radiusM = look.thickness() * limb.ankleHeightM();
            drawJoint(limb.hip(), 1.05 * radiusM, scene);
            drawJoint(limb.knee(), 0.8 * radiusM, scene);
            drawJoint(limb.ankle(), 0.56 * radiusM, scene);
        }
    }

    void drawSegments(List<Foot> limbs, Scene scene) {
        for (int index = 0; index < limbs.size(); index++) {
            Foot limb = limbs.get(index);
            drawBent(limb.hip(), limb.knee(), limb.ankle(), look.thickness() * limb.ankleHeightM(), scene);
        }
    }

    void drawJoint(Vector3dc centre, double radiusM, Scene scene) {
        moveTo(add(RobotParts.JOINT, look.joint(), scene), centre).scale((float) radiusM);
    }

    /** Two segments, which must not be in line. Their facets keep to the plane of the bend, and so do not spin. */
    void drawBent(Vector3dc root, Vector3dc bend, Vector3dc tip, double radiusM, Scene scene) {
        bend.sub(root, hinge).cross(tip.sub(bend, line)).normalize();
        stretch(add(RobotParts.SEGMENT, look.upper(), scene), root, bend, radiusM);
        stretch(add(RobotParts.SEGMENT, look.lower(), scene), bend, tip, 0.76 * radiusM);
    }

    private void stretch(Matrix4f place, Vector3dc from, Vector3dc to, double radiusM) {
        to.sub(from, line).cross(hinge, across).normalize(radiusM);
        moveTo(place, from)
                .m00((float) (hinge.x * radiusM))
                .m01((float) (hinge.y * radiusM))
                .m02((float) (hinge.z * radiusM))
                .m10((float) across.x)
                .m11((float) across.y)
                .m12((float) across.z)
                .m20((float) line.x)
                .m21((float) line.y)
                .m22((float) line.z)
                .determineProperties();
    }

    static Matrix4f moveTo(Matrix4f place, Vector3dc point) {
        return place.translate((float) point.x(), (float) point.y(), (float) point.z());
    }
}
