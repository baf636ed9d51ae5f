package org.stridelab.runtime.tasks.point;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;

/** The request, the ray, and a marker where it meets the ground. They show through walls, and in the dark. */
final class PointLook implements Look {
    private static final int AIMING = 0x35D6FF;
    private static final int RIM = 0x14202E;
    private static final float DARKENING_S = 0.4f;
    private static final float WIDEST_SIGN_M = 1.3f;

    private static final Shape RAY =
            new ShapeBuilder().colour(Colours.WHITE, 1).box(0, 0, 0, 1, 1, 1).build();
    private static final Shape MARKER = marker();
    /** Circles round the feet tell distance in the dark, and no direction. */
    private static final Shape CIRCLES = circles();

    private final Point point;
    private final boolean dark;
    private final Picture prompt;
    private final Picture toAnswer;
    private final Picture toAim;
    private final Matrix4f place = new Matrix4f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private float shownS;

    PointLook(Point point, boolean dark, Assets assets, String prompt) {
        this.point = point;
        this.dark = dark;
        this.prompt = assets.signs().label(prompt, 0.13f);
        toAnswer = assets.label("point.answer", 0.08f);
        toAim = assets.label("point.aim", 0.08f);
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        if (point.truth() == null) {
            return;
        }
        shownS += sight.elapsedS();
        float faded = Math.min(1, shownS / DARKENING_S);
        scene.veil(dark ? faded : 0);
        if (sight.isStill() && !point.isAnswered()) {
            return;
        }
        if (dark) {
            scene.add(Scene.Layer.FRONT, CIRCLES, Colours.tint(0x5C7189, 0.7 * faded))
                    .translate(to.set(sight.body().groundPoint()));
        }
        Pointer pointer = point.pointer();
        if (pointer.isShown() && !point.isAnswered()) {
            drawRay(pointer, scene);
        }
        if (pointer.isOnGround()) {
            to.set(pointer.spot());
            scene.add(Scene.Layer.FRONT, MARKER, Colours.tint(point.isAnswered() ? Colours.WHITE : AIMING, 1))
                    .translate(to)
                    .scale(0.18f + 0.04f * to.distance(sight.eye()));
        }
        if (sight.showsSigns() && !point.isAnswered()) {
            // Lower than other signs, since the gaze is on the ground.
            sign(prompt, 0.1f, sight, scene);
            sign(pointer.isOnGround() ? toAnswer : toAim, 0.015f, sight, scene);
        }
    }

    private void drawRay(Pointer pointer, Scene scene) {
        from.set(pointer.start());
        if (pointer.isOnGround()) {
            to.set(pointer.spot());
        } else {
            to.set(pointer.direction()).mul(3).add(from);
        }
        // A ray from the eyes would be seen end on.
        from.y -= pointer.followsHead() ? 0.5f : 0;
        Props.rod(
                scene.add(Scene.Layer.FRONT, RAY, Colours.tint(pointer.isOnGround() ? AIMING : Colours.WHITE, 0.75)),
                from,
                to,
                0.006f);
    }

    private void sign(Picture picture, float raisedRad, Sight sight, Scene scene) {
        place.set(sight.ahead()).rotateX(raisedRad).translate(0, 0, -1.4f);
        scene.show(Scene.Layer.FRONT, picture, place).scale(Math.min(1, WIDEST_SIGN_M / picture.widthM()));
    }

    /** A ring with a pin in it, which still shows where the ground is seen edge on. Dark rims set it off against any ground. */
    private static Shape marker() {
        return new ShapeBuilder()
                .colour(RIM, 1)
                .lathe(40, 1.07, 0, 0.75, 0)
                .lathe(16, 0.2, 0, 0, 0)
                .colour(Colours.WHITE, 1)
                .lathe(40, 1, 0.002, 0.82, 0.002)
                .colour(Colours.WHITE, 0.55)
                .lathe(16, 0, 0, 0.2, 0.85, 0.26, 1.05, 0.2, 1.24, 0, 1.32)
                .build();
    }

    private static Shape circles() {
        ShapeBuilder circles = new ShapeBuilder().colour(Colours.WHITE, 1);
        for (int radiusM = 1; radiusM <= 32; radiusM *= 2) {
            circles.lathe(72, radiusM + 0.01 + 0.002 * radiusM * radiusM, 0, radiusM, 0);
        }
        return circles.build();
    }
}
