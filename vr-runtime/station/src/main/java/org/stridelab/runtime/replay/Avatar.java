package org.stridelab.runtime.replay;

import org.joml.Matrix4f;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** The participant from outside. Only the head and the hands were tracked, so there are no limbs to mislead. */
final class Avatar {
    private static final int SKIN = Colours.tint(0xEEF2F6, 1);
    private static final int HEADSET = Colours.tint(0x14202E, 1);
    private static final int SHIRT = Colours.tint(0x1FA596, 1);
    private static final int SHADOW = Colours.tint(0x101828, 0.3);

    private final Matrix4f head = new Matrix4f();
    private final Vector3f eye = new Vector3f();

    void draw(Tracking tracking, Vector3dc groundPoint, float scale, Scene scene) {
        scene.rig().mul(tracking.pose(Device.HEAD), head);
        scene.add(Scene.Layer.SOLID, Props.BALL, SKIN)
                .set(head)
                .translate(0, 0.01f, 0.08f)
                .scale(0.095f, 0.12f, 0.11f);
        scene.add(Scene.Layer.SOLID, Props.BALL, HEADSET)
                .set(head)
                .translate(0, 0.02f, 0.08f)
                .scale(0.105f, 0.035f, 0.122f);
        scene.add(Scene.Layer.SOLID, Props.CUBE, HEADSET)
                .set(head)
                .translate(0, 0, -0.02f)
                .scale(0.18f, 0.09f, 0.1f);
        scene.add(Scene.Layer.SOLID, Props.BALL, SHIRT)
                .set(scene.rig())
                .translate(tracking.pose(Device.HEAD).getTranslation(eye))
                .rotateY(tracking.headYaw())
                .translate(0, -0.42f, 0.1f)
                .scale(0.18f, 0.31f, 0.115f);
        scene.add(Scene.Layer.GLASS, Props.DISC, SHADOW)
                .translate(eye.set(groundPoint))
                .translate(0, 0.03f, 0)
                .scale(0.3f * scale, 1, 0.3f * scale);
    }
}
