package org.stridelab.runtime.tasks.search;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Marks;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;
import org.stridelab.runtime.task.Trial;

/** The boxes with their doors, the ball in one that is open, the count and the time that is left. */
final class SearchLook implements Look {
    private static final float SIZE_M = 0.42f;
    private static final float WALL_M = 0.025f;
    private static final float DOOR_S = 0.18f;
    private static final int WOOD = 0xC99A66;
    private static final int EDGE = 0x7A5636;
    private static final int LINING = 0x2C4560;
    private static final int FRONT = 0xFFD23C;
    private static final int BALL = Colours.tint(0xF0453A, 1);
    /** The shapes glow a little, so that they can be seen in the dark. A box's front is toward -z. */
    private static final Shape BOX = box();

    private static final Shape DOOR = door();
    private static final Shape POST = new ShapeBuilder()
            .colour(0x8FA0B2, 0.3)
            .lathe(12, 0.16, -Box.HEIGHT_M, 0.16, 0.04 - Box.HEIGHT_M, 0.03, 0.09 - Box.HEIGHT_M, 0.03, -SIZE_M / 2)
            .build();

    private final Search search;
    private final Trial trial;
    private final List<Matrix4fc> places;
    private final float[] opened;
    private final Marks marks;
    private final Digits digits;
    private final Picture heading;
    private final Picture clock;
    private final Picture take;
    private final Vector3f point = new Vector3f();
    private final Matrix4f place = new Matrix4f();

    SearchLook(Search search, Trial trial, Assets assets) {
        this.search = search;
        this.trial = trial;
        places = search.boxes().stream()
                .<Matrix4fc>map(box -> new Matrix4f()
                        .translation(new Vector3f().set(box.middle()))
                        .rotateY((float) box.yaw()))
                .toList();
        opened = new float[places.size()];
        marks = new Marks(trial.world(), assets);
        digits = assets.digits();
        heading = assets.label("search.found", Marks.SIGN_M);
        clock = assets.signs().blank(0.22f, 0.075f);
        take = assets.label("search.touch", 0.05f);
    }

    /** Each kind of shape is added in one run, which makes it one draw. */
    @Override
    public void draw(Sight sight, Scene scene) {
        for (int index = 0; index < places.size(); index++) {
            scene.add(Scene.Layer.SOLID, BOX, Colours.UNTINTED).set(places.get(index));
        }
        for (int index = 0; search.isOnGround() && index < places.size(); index++) {
            scene.add(Scene.Layer.SOLID, POST, Colours.UNTINTED).set(places.get(index));
        }
        for (int index = 0; index < places.size(); index++) {
            drawDoors(index, sight, scene);
        }
        for (int index = 0; index < places.size(); index++) {
            if (opened[index] > 0 && search.boxes().get(index).hasBall()) {
                scene.add(Scene.Layer.SOLID, Props.BALL, BALL)
                        .translate(point.set(search.boxes().get(index).ball()))
                        .scale((float) Box.BALL_RADIUS_M);
            }
        }
        Box offering = search.offering();
        if (offering != null) {
            scene.addReachable().set(point.set(offering.ball()));
            // Once they have taken one, they know how.
            if (search.found() == 0) {
                scene.show(Scene.Layer.GLASS, take, places.get(offering.number() - 1))
                        .translate(0, SIZE_M / 2 + 0.04f, -SIZE_M / 2)
                        .rotateY((float) Math.PI);
            }
        }
        if (sight.showsSigns()) {
            marks.count(heading, search.found(), search.options().balls(), sight, scene);
            scene.show(
                    Scene.Layer.GLASS,
                    clock,
                    place.set(sight.ahead()).rotateX(0.37f).translate(0, 0, -1.4f));
            digits.time((int) Math.max(0, Math.ceil(search.limitS() - trial.clockS())))
                    .draw(scene, Scene.Layer.GLASS, place, 0, 0.052f);
        }
    }

    /** Its halves shrink toward the sides, since a door that swung out would meet the face. */
    private void drawDoors(int index, Sight sight, Scene scene) {
        float change =
                (search.boxes().get(index).isOpen() ? 1 : -1) * (sight.isStill() ? 1 : sight.elapsedS() / DOOR_S);
        opened[index] = Math.max(0, Math.min(1, opened[index] + change));
        for (int half = 0; half < 2; half++) {
            scene.add(Scene.Layer.SOLID, DOOR, Colours.UNTINTED)
                    .set(places.get(index))
                    .rotateZ((float) Math.PI * half)
                    .translate(SIZE_M / 2, 0, -SIZE_M / 2)
                    .scale(1 - 0.85f * opened[index], 1, 1);
        }
    }

    private static Shape box() {
        ShapeBuilder box = new ShapeBuilder();
        float wall = (SIZE_M - WALL_M) / 2;
        float inner = SIZE_M - 2 * WALL_M;
        for (int side = 0; side < 4; side++) {
            box.place().rotateZ((float) Math.PI / 2 * side);
            box.colour(WOOD, 0.45).box(0, wall, 0, inner, WALL_M, SIZE_M);
            box.colour(LINING, 0.7).box(0, wall - WALL_M / 2 - 0.002, 0.005, inner, 0.004, SIZE_M - 0.02);
            box.colour(EDGE, 0.45).box(wall, wall, 0, WALL_M + 0.012, WALL_M + 0.012, SIZE_M + 0.004);
            box.box(0, wall, wall, inner, WALL_M + 0.012, WALL_M + 0.012);
            // The front's frame stands out, so that it shows from the side too.
            box.colour(FRONT, 0.8).box(0, SIZE_M / 2, 0.012 - SIZE_M / 2, SIZE_M + 0.04, 0.04, 0.07);
        }
        box.place();
        box.colour(WOOD, 0.45).box(0, 0, wall, inner, inner, WALL_M);
        return box.colour(Colours.shade(LINING, -0.3), 0.7)
                .box(0, 0, wall - WALL_M / 2 - 0.002, inner, inner, 0.004)
                .build();
    }

    /** One half, from its hinge at the origin toward -x, with half of a dark diamond where the two meet. */
    private static Shape door() {
        float z = -0.009f;
        return new ShapeBuilder()
                .colour(Colours.shade(FRONT, 0.25), 0.8)
                .box(-SIZE_M / 4, 0, 0, SIZE_M / 2, SIZE_M - WALL_M, 0.012)
                .colour(LINING, 0.8)
                .triangle(
                        ShapeBuilder.point(-SIZE_M / 2, -0.11, z),
                        ShapeBuilder.point(-SIZE_M / 2, 0.11, z),
                        ShapeBuilder.point(0.11 - SIZE_M / 2, 0, z))
                .build();
    }
}
