package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** A pair of gloves, whose fingers follow the trigger and the grip. */
public final class HandsView {
    private static final int GLOVE = Colours.tint(0xEEF2F6, 1);
    private static final int CUFF = Colours.tint(0x1FA596, 1);
    private static final float[] FINGER_LENGTHS_M = {0.078f, 0.086f, 0.08f, 0.064f};

    private final Matrix4f inWorld = new Matrix4f();
    private final Matrix4f joint = new Matrix4f();

    /** In a grip pose the wrist lies toward +y, the thumb toward -z, and the back of the right hand toward +x. */
    public void draw(Tracking tracking, Scene scene, Scene.Layer layer) {
        for (int index = 0; index < Device.HANDS.size(); index++) {
            Device device = Device.HANDS.get(index);
            if (tracking.sample().isTracked(device) || tracking.aim(device) != null) {
                float trigger = (float) tracking.sample().axis(device.trigger());
                float grip = (float) tracking.sample().axis(device.grip());
                draw(device, scene.rig().mul(tracking.pose(device), inWorld), trigger, grip, layer, scene);
            }
        }
    }

    /** At a grip pose in the world. */
    void draw(Device device, Matrix4fc hand, float trigger, float grip, Scene.Layer layer, Scene scene) {
        int side = device == Device.LEFT_HAND ? -1 : 1;
        scene.add(layer, Props.LIMB, GLOVE)
                .set(hand)
                .translate(side * 0.028f, 0.056f, 0)
                .scale(0.017f, 0.082f, 0.046f);
        scene.add(layer, Props.LIMB, CUFF)
                .set(hand)
                .translate(side * 0.028f, 0.084f, 0)
                .scale(0.024f, 0.03f, 0.037f);
        for (int finger = 0; finger < FINGER_LENGTHS_M.length; finger++) {
            float curl = 0.3f + 0.8f * (finger == 0 ? Math.max(trigger, 0.7f * grip) : Math.max(grip, 0.6f * trigger));
            joint.set(hand).translate(side * 0.028f, -0.022f, -0.03f + 0.02f * finger);
            for (int bone = 0; bone < 3; bone++) {
                addBone(
                        scene,
                        layer,
                        -side * curl,
                        FINGER_LENGTHS_M[finger] * (0.43f - 0.1f * bone),
                        0.0102f - 0.0006f * bone);
            }
        }
        joint.set(hand).translate(side * 0.02f, 0.036f, -0.03f).rotateX(0.62f - 0.2f * grip);
        addBone(scene, layer, -side * 0.4f, 0.042f, 0.0145f);
        joint.rotateX(-0.35f);
        addBone(scene, layer, -side * (0.1f + 0.35f * Math.max(grip, trigger)), 0.034f, 0.0118f);
    }

    private void addBone(Scene scene, Scene.Layer layer, float bendRad, float lengthM, float radiusM) {
        scene.add(layer, Props.LIMB, GLOVE).set(joint.rotateZ(bendRad)).scale(radiusM, lengthM, radiusM);
        joint.translate(0, -lengthM, 0);
    }
}
