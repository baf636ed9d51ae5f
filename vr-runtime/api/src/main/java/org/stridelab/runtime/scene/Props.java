package org.stridelab.runtime.scene;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.protocols.course.RoadPoint;

/** Shapes for any look. They take their colour from a tint. */
public final class Props {
    /** Level, with a radius of 1. */
    public static final Shape DISC =
            new ShapeBuilder().colour(Colours.WHITE, 1).lathe(20, 1, 0, 0, 0).build();

    /** With edges of 1, and unlit. */
    public static final Shape BLOCK =
            new ShapeBuilder().colour(Colours.WHITE, 1).box(0, 0, 0, 1, 1, 1).build();

    /** With edges of 1, and lit. */
    public static final Shape CUBE =
            new ShapeBuilder().colour(Colours.WHITE, 0.15).box(0, 0, 0, 1, 1, 1).build();

    /** Level and unlit, with a radius of 1 and a height of 0.1. */
    public static final Shape RING = new ShapeBuilder()
            .colour(Colours.WHITE, 1)
            .lathe(28, 1, 0, 1, 0.1, 0.82, 0.1, 0.82, 0)
            .build();

    /** A level, unlit triangle from x = -1 to 1, whose tip is at z = -1. */
    public static final Shape ARROW = new ShapeBuilder()
            .colour(Colours.WHITE, 1)
            .triangle(ShapeBuilder.point(-1, 0, 0), ShapeBuilder.point(1, 0, 0), ShapeBuilder.point(0, 0, -1))
            .build();

    /** With a radius of 1. */
    public static final Shape BALL = new ShapeBuilder()
            .colour(Colours.WHITE, 0.45)
            .lathe(16, 0, -1, 0.38, -0.92, 0.71, -0.71, 0.92, -0.38, 1, 0, 0.92, 0.38, 0.71, 0.71, 0.38, 0.92, 0, 1)
            .build();

    /** A rounded rod from the origin to y = -1, with a radius of 1, for the parts of a hand. */
    public static final Shape LIMB = new ShapeBuilder()
            .colour(Colours.WHITE, 0.3)
            .lathe(8, 0, -1.12, 0.62, -1.06, 0.92, -0.88, 1, -0.1, 0.7, 0.1, 0, 0.16)
            .build();

    private Props() {}

    /** Moves a placement to a point of a road, with -z along it. */
    public static Matrix4f standOn(RoadPoint point, Matrix4f place) {
        return place.translate((float) point.x(), (float) point.y(), (float) point.z())
                .rotateY((float) point.yaw());
    }

    /** Stretches the placement of a {@link #BLOCK} or a {@link #CUBE} into a bar between two points. */
    public static void rod(Matrix4f place, Vector3fc from, Vector3fc to, float thicknessM) {
        float x = to.x() - from.x();
        float y = to.y() - from.y();
        float z = to.z() - from.z();
        float lengthM = Vector3f.length(x, y, z);
        boolean upright = Math.abs(y) > 0.99f * lengthM;
        if (lengthM > 1e-4f) {
            place.translate(from)
                    .rotateTowards(x, y, z, upright ? 1 : 0, upright ? 0 : 1, 0)
                    .translate(0, 0, lengthM / 2)
                    .scale(thicknessM, thicknessM, lengthM);
        } else {
            place.scale(0);
        }
    }
}
