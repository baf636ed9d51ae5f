package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Lettering;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The docking task's buttons, the T and its target, and a sign that says what comes next. */
final class DockingStand {
    private static final int T_COLOUR = Colours.tint(0xFF8A1E, 1);
    private static final int HELD_COLOUR = Colours.tint(0xFFB553, 1);
    private static final int POST = Colours.tint(0xB9C6D3, 1);
    private static final float BUTTON_M = (float) DockingTask.BUTTON_RADIUS_M;
    /** The task has the same plain background wherever the participant stopped, which depends on their speed and so on the condition. */
    private static final Shape BOOTH = new ShapeBuilder()
            .colour(0x2C4560, 1)
            .box(0, 0.74, -1.2, 1.9, 1.48, 0.03)
            .colour(0x385573, 1)
            .box(0, 0.01, -0.45, 1.9, 0.06, 1.5)
            .colour(0x4FE0CB, 1)
            .box(0, 1.49, -1.2, 1.9, 0.02, 0.04)
            .build();

    /** Points of the T, as x and y, at which a mouse can take hold of it. */
    private static final float[] HOLDS_M = {0, 0, 0, -0.17f, 0, 0.2f, -0.14f, 0.2f, 0.14f, 0.2f};

    private final List<Picture> startSigns;
    private final Picture grabSign;
    private final Picture waitSign;
    private final Picture startLabel;
    private final Picture doneLabel;
    private final Picture disc;
    private final Digits digits;

    private final Matrix4f floor = new Matrix4f();
    private final Matrix4f place = new Matrix4f();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f point = new Vector3f();

    DockingStand(LapOptions.Docking options, Assets assets) {
        int count = options.count();
        Lettering signs = assets.signs();
        startSigns = IntStream.rangeClosed(1, count)
                .mapToObj(number -> signs.label(
                        assets.words().say("run.docking-start", "docking", number, "dockings", count), 0.085f))
                .toList();
        grabSign = assets.label("run.docking-grab", 0.085f);
        waitSign = assets.label("run.docking-wait", 0.085f);
        startLabel = assets.label("button.start", 0.06f);
        doneLabel = assets.label("button.done", 0.06f);
        disc = signs.disc();
        digits = assets.digits();
    }

    void draw(DockingTask docking, Vector3fc eye, Scene scene) {
        if (!docking.isUp()) {
            return;
        }
        set(floor, docking.stand());
        scene.add(Scene.Layer.SOLID, BOOTH, Colours.UNTINTED).set(floor);
        place.set(floor).translate(0, 1.62f, -1.15f);
        if (docking.phase() == DockingTask.Phase.READY) {
            scene.show(Scene.Layer.GLASS, startSigns.get(docking.done()), place);
            drawButton(docking.startButton(), 0x2FC46B, startLabel, eye, scene);
        } else if (docking.phase() == DockingTask.Phase.RUNNING) {
            scene.show(Scene.Layer.GLASS, grabSign, place);
            drawShapes(docking, scene);
            drawButton(docking.doneButton(), docking.mayFinish() ? 0x2FC46B : 0x9AA7B4, doneLabel, eye, scene);
        } else {
            scene.show(Scene.Layer.GLASS, waitSign, place);
            scene.show(Scene.Layer.GLASS, disc, place.translate(0, -0.19f, 0)).scale(0.22f);
            digits.number(Math.max(1, (int) Math.ceil(docking.waitS())))
                    .draw(scene, Scene.Layer.GLASS, place, 0, 0.15f);
        }
    }

    private void drawShapes(DockingTask docking, Scene scene) {
        set(scene.add(Scene.Layer.SOLID, LapShapes.T, docking.isHeld() ? HELD_COLOUR : T_COLOUR), docking.shape());
        set(scene.add(Scene.Layer.SOLID, LapShapes.T_EDGES, Colours.UNTINTED), docking.target());
        set(scene.add(Scene.Layer.GLASS, LapShapes.T, Colours.tint(0xF2FBFF, 0.45)), docking.target());
        set(place, docking.shape());
        for (int hold = 0; hold < HOLDS_M.length; hold += 2) {
            place.transformPosition(HOLDS_M[hold], HOLDS_M[hold + 1], 0, scene.addReachable());
        }
    }

    private void drawButton(Vector3dc centre, int colour, Picture label, Vector3fc eye, Scene scene) {
        scene.addReachable().set(point.set(centre));
        scene.add(Scene.Layer.SOLID, Props.BALL, Colours.tint(colour, 1))
                .translate(point)
                .scale(BUTTON_M);
        scene.add(Scene.Layer.SOLID, Props.LIMB, POST)
                .translate(point)
                .translate(0, -0.15f, 0)
                .scale(0.012f, point.y - floor.m31() - 0.15f, 0.012f);
        point.y += 2 * BUTTON_M;
        scene.add(Scene.Layer.GLASS, label, Colours.UNTINTED)
                .translate(point)
                .rotateTowards(eye.x() - point.x, eye.y() - point.y, eye.z() - point.z, 0, 1, 0);
    }

    private void set(Matrix4f matrix, Pose pose) {
        matrix.translationRotate(point.set(pose.position()), turn.set(pose.orientation()));
    }
}
