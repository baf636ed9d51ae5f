package org.stridelab.runtime.view;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Props;
import org.stridelab.runtime.trial.LiveTrial;

/** The cart's deck, which shows its heading wherever the passenger looks. */
final class CartView {
    private final Vector3f seat = new Vector3f();
    private final Vector3f inWorld = new Vector3f();
    private final Matrix4f deck = new Matrix4f();
    private boolean seated;

    void draw(LiveTrial trial, Tracking tracking, Scene scene) {
        if (!seated || tracking.has(Tracking.Signal.RECENTRED)) {
            tracking.pose(Device.HEAD).getTranslation(seat).y =
                    (float) trial.travel().floorM();
            seated = trial.rig().ticks() > 0;
        }
        RoadPiece piece = trial.view()
                .parkour()
                .course()
                .road()
                .pieceAt(trial.view().parkour().place().alongM());
        // It stays level, and so must float clear of a slope.
        float clearM = 0.06f + 0.9f * (float) Math.abs(piece.riseM() / piece.lengthM());
        deck.translation(scene.rig().transformPosition(seat, inWorld))
                .rotateY((float) trial.travel().headingYaw())
                .translate(0, clearM, 0);
        scene.add(Scene.Layer.SOLID, Props.CUBE, Colours.tint(0x2C4560, 1))
                .set(deck)
                .translate(0, 0, -0.25f)
                .scale(1.1f, 0.05f, 1.5f);
        for (int side = -1; side <= 1; side += 2) {
            scene.add(Scene.Layer.SOLID, Props.CUBE, Colours.tint(0xE8EDF2, 1))
                    .set(deck)
                    .translate(side * 0.55f, 0.05f, -0.25f)
                    .scale(0.05f, 0.15f, 1.5f);
        }
        scene.add(Scene.Layer.SOLID, Props.ARROW, Colours.tint(0x4FE0CB, 1))
                .set(deck)
                .translate(0, 0.03f, -1)
                .scale(0.575f, 1, 1.1f);
    }
}
