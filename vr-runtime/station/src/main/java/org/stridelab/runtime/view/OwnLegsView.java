package org.stridelab.runtime.view;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.legs.Foot;
import org.stridelab.runtime.legs.OwnLegs;
import org.stridelab.runtime.legs.Rig;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.scene.Scene;

/** The participant's legs, pelvis and belly. The parts are measured in shares of the standing eye height. */
final class OwnLegsView {
    private static final int TROUSERS = 0x4A7BD0;
    private static final int SHIRT = 0x1FA596;
    private static final float TORSO_WIDTH = 0.18f;
    private static final float TORSO_DEPTH = 0.11f;
    private static final float TORSO_BELOW_EYES = 0.24f;

    /** Whatever comes nearer to the eye's level than this, as for somebody who lies down, is not drawn. */
    private static final float HIDDEN_WITHIN = 0.15f;

    private static final float FADING = 0.06f;

    private final OwnLegs legs;
    private final LimbsView limbs =
            new LimbsView(new LimbsView.Look(TROUSERS, TROUSERS, TROUSERS, RobotParts.SHELL, 1.15, 1.1f));
    private final Matrix4f frame = new Matrix4f();
    private final Matrix4f toRig = new Matrix4f();
    private final Vector3f least = new Vector3f();
    private final Vector3f most = new Vector3f();
    private final Vector3f point = new Vector3f();

    OwnLegsView(Rig rig, World world, boolean dynamicAdjustment) {
        legs = new OwnLegs(rig, world, dynamicAdjustment);
    }

    /** {@code headInWorld} is the displayed pose, and holds the tracking space's {@code scale}. */
    void draw(BodyView body, double alongM, Matrix4fc headInWorld, float scale, float elapsedS, Scene scene) {
        legs.follow(body, alongM, headInWorld, scale, elapsedS);
        List<Foot> all = legs.walker().limbs();
        float eyeHeightM = (float) legs.eyeHeightM();
        double highest = Double.NEGATIVE_INFINITY;
        for (int index = 0; index < all.size(); index++) {
            Foot limb = all.get(index);
            highest = Math.max(
                    Math.max(highest, limb.hip().y()),
                    Math.max(limb.knee().y(), limb.ankle().y()));
        }
        double opacity = Math.min(1, ((headInWorld.m31() - highest) / eyeHeightM - HIDDEN_WITHIN) / FADING);
        if (opacity > 0) {
            limbs.fadeTo(opacity);
            limbs.drawShoesAndJoints(all, scene);
            limbs.drawSegments(all, scene);
            drawTrunk(all, headInWorld.m31(), eyeHeightM, scene);
        }
    }

    /** The pelvis is the box around the hips, and the torso stands upright on its front, well short of the eyes. */
    private void drawTrunk(List<Foot> all, float eyeY, float eyeHeightM, Scene scene) {
        frame.set(legs.walker().frame()).normalize3x3().invertAffine(toRig);
        least.set(Float.POSITIVE_INFINITY);
        most.set(Float.NEGATIVE_INFINITY);
        for (int index = 0; index < all.size(); index++) {
            toRig.transformPosition(point.set(all.get(index).hip()));
            least.min(point);
            most.max(point);
        }
        least.add(most, point).mul(0.5f).add(0, 0.02f * eyeHeightM, 0);
        most.sub(least).add(0.085f * eyeHeightM, 0.1f * eyeHeightM, TORSO_DEPTH * eyeHeightM);
        limbs.add(RobotParts.BLOCK, TROUSERS, scene).set(frame).translate(point).scale(most);
        frame.transformPosition(point.set(0, point.y, least.z));
        float heightM = eyeY - TORSO_BELOW_EYES * eyeHeightM - point.y;
        if (heightM > 0) {
            limbs.add(RobotParts.BLOCK, SHIRT, scene)
                    .translate(point.x, point.y + heightM / 2, point.z)
                    .rotateY((float) Math.atan2(frame.m20(), frame.m22()))
                    .scale(TORSO_WIDTH * eyeHeightM, heightM, 0.96f * TORSO_DEPTH * eyeHeightM);
        }
    }
}
