package org.stridelab.runtime.view;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** Coloured knobs on a wall that can be climbed. Any spot holds, but a bare wall neither says so nor shows that one is rising. */
final class ClimbingHolds {
    private record Face(Matrix4fc foot, float widthM, float heightM) {}

    private static final int[] COLOURS = {0x2F8BFF, 0xFFD23C, 0x2FC46B, 0xF2F5F8};
    private static final float SPACING_M = 0.45f;
    private static final float SIGHT_M = 45;
    private static final float AROUND_M = 4;

    private final List<Face> faces;
    private final Vector3f local = new Vector3f();
    private final Matrix4f toFace = new Matrix4f();

    ClimbingHolds(Course course) {
        faces = course.walls().stream()
                .map(wall -> new Face(
                        Props.standOn(course.road().pointAt(wall.alongM()), new Matrix4f()),
                        (float) course.road().pieceAt(wall.alongM()).widthM(),
                        (float) wall.heightM()))
                .toList();
    }

    /** Only the nearest wall ahead has them, and only near the eye. */
    void draw(Vector3fc eye, Scene scene) {
        Face nearest = null;
        float leastM = SIGHT_M;
        for (int index = 0; index < faces.size(); index++) {
            seenFrom(faces.get(index), eye);
            float awayM = Vector2f.length(local.x, local.z);
            if (local.z > 0 && awayM < leastM) {
                nearest = faces.get(index);
                leastM = awayM;
            }
        }
        if (nearest != null) {
            drawOn(nearest, seenFrom(nearest, eye), scene);
        }
    }

    private Vector3fc seenFrom(Face face, Vector3fc eye) {
        return face.foot().invertAffine(toFace).transformPosition(eye, local);
    }

    private static void drawOn(Face face, Vector3fc eye, Scene scene) {
        int columns = (int) (face.widthM() / 2 / SPACING_M);
        int middle = Math.max(-columns, Math.min(columns, Math.round(eye.x() / SPACING_M)));
        int around = (int) (2 * AROUND_M / SPACING_M);
        for (int row = Math.max(1, (int) ((eye.y() - AROUND_M) / SPACING_M));
                row * SPACING_M < Math.min(face.heightM() - 0.15f, eye.y() + AROUND_M);
                row++) {
            for (int column = Math.max(-columns, middle - around);
                    column <= Math.min(columns, middle + around);
                    column++) {
                int scatter = Math.floorMod(row * 7 + column * column * 3 + column * row, 11);
                scene.add(Scene.Layer.SOLID, Props.CUBE, Colours.tint(COLOURS[scatter % COLOURS.length], 1))
                        .set(face.foot())
                        .translate(
                                (column + 0.05f * (scatter - 5)) * SPACING_M,
                                (row + 0.06f * (scatter * 3 % 7 - 3)) * SPACING_M,
                                0)
                        .rotateZ(0.2f * (scatter - 5))
                        .scale(0.1f, 0.05f, 0.1f);
            }
        }
    }
}
