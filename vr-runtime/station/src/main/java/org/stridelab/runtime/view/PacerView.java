package org.stridelab.runtime.view;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.legs.Foot;
import org.stridelab.runtime.legs.Pacer;
import org.stridelab.runtime.legs.Rig;
import org.stridelab.runtime.legs.Walker;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** The pacer, as a robot with a pennant. A participant can run through it, so it fades as they come close. */
final class PacerView implements Assets.Runner {
    private static final double HIDDEN_WITHIN_M = 0.35;
    private static final double FADING_M = 0.7;
    private static final double MIN_FLAG_TOP_M = 2.2;
    private static final float FLAME_S = 0.12f;

    private final Pacer pacer;
    private final Rig.Body body;
    private final float radiusM;
    private final boolean upright;
    private final float headM;
    private final float poleM;
    private final LimbsView limbs;
    private final Matrix4f centre = new Matrix4f();
    private final Vector3d point = new Vector3d();

    /** Shoulder, elbow and hand, on the left and on the right. Only an upright body has arms. */
    private final Vector3d[][] arms;

    private float flame;

    PacerView(Rig rig, Course course, boolean dynamicAdjustment) {
        pacer = new Pacer(rig, course, dynamicAdjustment);
        body = rig.body();
        radiusM = (float) rig.radiusM();
        upright = body.heightM() > body.lengthM();
        headM = (float) Math.min(0.85 * body.widthM(), 1.4 * body.heightM());
        poleM = (float) Math.max(2.4 * headM, MIN_FLAG_TOP_M - body.aboveM() - body.heightM() / 2);
        limbs = new LimbsView(new LimbsView.Look(
                RobotParts.SHELL, RobotParts.SHELL, RobotParts.SLATE, RobotParts.ORANGE, 1.1, upright ? 1.1f : 0.7f));
        arms = new Vector3d[upright ? 2 : 0][];
        for (int side = 0; side < arms.length; side++) {
            arms[side] = new Vector3d[] {new Vector3d(), new Vector3d(), new Vector3d()};
        }
    }

    @Override
    public void draw(double alongM, float elapsedS, Vector3fc eye, Scene scene) {
        pacer.moveTo(alongM, elapsedS);
        flame = Math.max(0, Math.min(1, flame + (pacer.isLeaping() ? elapsedS : -elapsedS) / FLAME_S));
        Walker walker = pacer.walker();
        centre.set(walker.frame()).translate(0, (float) body.aboveM(), 0);
        double opacity = Math.min(1, (clearanceM(eye) - HIDDEN_WITHIN_M) / FADING_M);
        drawShadow(scene);
        if (opacity > 0) {
            limbs.fadeTo(opacity);
            drawLimbs(walker, scene);
            drawBody(scene);
        }
    }

    /** From the upright cylinder that holds the robot and its flag. */
    private double clearanceM(Vector3fc eye) {
        double asideM = Math.hypot(eye.x() - centre.m30(), eye.z() - centre.m32()) - radiusM - headM / 2;
        double upM = eye.y() - centre.m31();
        return Math.max(asideM, Math.max(upM - body.heightM() / 2 - poleM, -upM - body.aboveM()));
    }

    private void drawShadow(Scene scene) {
        double heightM = pacer.heightM();
        if (!Double.isNaN(heightM)) {
            pacer.standBelow(
                            scene.add(Scene.Layer.GLASS, Props.DISC, Colours.tint(0x101828, 0.3 / (1 + 0.4 * heightM))))
                    .translate(0, 0.03f, 0)
                    .scale(
                            (float) (body.widthM() / 2 + radiusM) * 0.7f,
                            1,
                            (float) (body.lengthM() / 2 + radiusM) * 0.7f + 0.15f);
        }
    }

    private void drawLimbs(Walker walker, Scene scene) {
        double armM = 0.11 * body.heightM();
        limbs.drawShoesAndJoints(walker.limbs(), scene);
        for (int side = 0; side < arms.length; side++) {
            swingArm(arms[side], 2 * side - 1, walker);
            limbs.drawJoint(arms[side][0], 1.3 * armM, scene);
            limbs.drawJoint(arms[side][1], 0.85 * armM, scene);
            limbs.drawJoint(arms[side][2], 1.05 * armM, scene);
        }
        limbs.drawSegments(walker.limbs(), scene);
        for (Vector3d[] arm : arms) {
            limbs.drawBent(arm[0], arm[1], arm[2], armM, scene);
        }
    }

    /** The arms swing against the first leg and with it, as far as that is ahead of the last. */
    private void swingArm(Vector3d[] arm, int side, Walker walker) {
        List<Foot> legs = walker.limbs();
        Foot first = legs.get(0);
        first.ankle().sub(legs.get(legs.size() - 1).ankle(), point);
        double aheadM = -point.dot(centre.m20(), centre.m21(), centre.m22());
        double swingRad = side * 0.9 * Math.atan(aheadM / (12 * first.ankleHeightM())) - 0.25;
        double boneM = 0.48 * body.heightM();
        arm[0].set(side * (body.widthM() / 2 + 0.09 * body.heightM()), body.aboveM() + 0.28 * body.heightM(), 0);
        arm[1].set(side * 0.15, -1, 0).rotateX(swingRad).mul(boneM).add(arm[0]);
        arm[2].set(0, -boneM, 0).rotateX(swingRad + 1.35).add(arm[1]);
        for (Vector3d joint : arm) {
            walker.frame().transformPosition(joint);
        }
    }

    private void drawBody(Scene scene) {
        float top = (float) body.heightM() / 2;
        float back = (float) body.lengthM() / 2;
        limbs.add(RobotParts.HULL, Colours.WHITE, scene).set(centre).scale((float) body.widthM(), 2 * top, 2 * back);
        limbs.add(RobotParts.HEAD, Colours.WHITE, scene)
                .set(centre)
                .translate(0, top, upright ? 0 : Math.min(0, 0.3f * headM - back))
                .scale(headM);
        limbs.add(RobotParts.FLAG, Colours.WHITE, scene)
                .set(centre)
                .translate(0, 0.5f * top, upright ? 1.05f * back : 0.7f * back)
                .rotateX(0.15f)
                .scale(poleM + 0.5f * top);
        // A pacer that is slow, or has to wait, hangs in its leap, which only a jet makes believable.
        if (flame > 0) {
            limbs.add(RobotParts.FLAME, Colours.WHITE, scene)
                    .set(centre)
                    .translate(0, -0.9f * top, upright ? 0.9f * back : 0)
                    .scale(0.3f * headM, 0.55f * flame * (float) body.aboveM(), 0.3f * headM);
        }
    }
}
