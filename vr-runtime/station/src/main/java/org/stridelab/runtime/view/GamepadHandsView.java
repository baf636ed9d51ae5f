package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.gamepad.ReachBox;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** The hands that a gamepad steers. While it does, their box is outlined; a sign says when to switch. */
final class GamepadHandsView {
    private static final int OUTLINE = Colours.tint(0x4FE0CB, 0.55);
    private static final float LINE_M = 0.006f;

    private final HandsView gloves = new HandsView();
    private final Picture toHands;
    private final Picture toTravel;
    private final Vector3d position = new Vector3d();
    private final Quaterniond orientation = new Quaterniond();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Matrix4f place = new Matrix4f();

    GamepadHandsView(Signs signs, Phrases phrases) {
        toHands = signs.label(phrases.say("run.to-hands"), 0.075f);
        toTravel = signs.label(phrases.say("run.to-travel"), 0.075f);
    }

    /** {@code atTask} says that something is within reach. */
    void draw(GamepadHands pad, boolean atTask, Matrix4fc ahead, Scene scene) {
        InputFrame input = pad.borrowInput();
        for (int side = 0; input != null && side < Device.HANDS.size(); side++) {
            Device hand = Device.HANDS.get(side);
            place.set(scene.rig())
                    .translate(from.set(input.position(hand, position)))
                    .rotate(turn.set(input.orientation(hand, orientation)));
            float grip = (float) input.axis(hand.grip());
            gloves.draw(hand, place, grip, grip, Scene.Layer.SOLID, scene);
        }
        if (pad.steersHands()) {
            drawBox(pad.box(), scene);
        }
        if (pad.steersHands() != atTask) {
            scene.show(Scene.Layer.FRONT, atTask ? toHands : toTravel, ahead).translate(0, -0.27f, -1.05f);
        }
    }

    private void drawBox(ReachBox box, Scene scene) {
        place.translationRotate(
                from.set(box.pose().position()), turn.set(box.pose().orientation()));
        for (int corner = 0; corner < 4; corner++) {
            Matrix4f edge = scene.add(Scene.Layer.GLASS, Props.BLOCK, OUTLINE);
            Props.rod(edge, corner(corner, box, from), corner((corner + 1) % 4, box, to), LINE_M);
        }
    }

    private Vector3f corner(int index, ReachBox box, Vector3f dest) {
        return place.transformPosition(dest.set(
                index == 0 || index == 3 ? -ReachBox.HALF_WIDTH_M : ReachBox.HALF_WIDTH_M,
                box.restHeightM(),
                index < 2 ? ReachBox.NEAR_Z_M : ReachBox.FAR_Z_M));
    }
}
