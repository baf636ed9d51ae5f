package org.stridelab.runtime.view;

import java.util.List;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The shapes that every rig is built from. They face -z, and the white ones take their colour from a tint. */
final class RobotParts {
    static final int SHELL = 0xF4F6F8;
    static final int ORANGE = 0xFF7A2F;
    static final int SLATE = 0x39445A;

    private static final int LAMP = 0x7FF3FF;
    private static final double GLOW = 0.22;

    /** From the origin to z = 1, with a radius of 1 at its thickest. */
    static final Shape SEGMENT = segment();

    /** With a radius of 1. */
    static final Shape JOINT = new ShapeBuilder()
            .colour(Colours.WHITE, GLOW)
            .lathe(10, 0, -1, 0.55, -0.84, 0.95, -0.33, 0.95, 0.33, 0.55, 0.84, 0, 1)
            .build();

    /** Around an ankle at the origin, with its sole at y = -1. */
    static final Shape SHOE = shoe();

    /** A bevelled box with edges of 1. */
    static final Shape BLOCK =
            bevelled(new ShapeBuilder().colour(Colours.WHITE, GLOW)).build();

    /** The same, with a belt, a lamp in front and two behind. */
    static final Shape HULL = hull();

    /** About 1 wide, on a neck at the origin. */
    static final Shape HEAD = head();

    /** A pole 1 high, whose pennant shows from every side. */
    static final Shape FLAG = flag();

    /** From the origin down to y = -1, with a radius of 1. */
    static final Shape FLAME = new ShapeBuilder()
            .colour(0xFFB52E, 1)
            .lathe(7, 0, -1, 0.7, -0.5)
            .colour(0xFFF0A0, 1)
            .lathe(7, 0.7, -0.5, 1, -0.2, 0.6, 0)
            .build();

    private RobotParts() {}

    private static Shape segment() {
        ShapeBuilder segment = new ShapeBuilder().colour(Colours.WHITE, GLOW);
        segment.place().rotateX((float) Math.PI / 2);
        return segment.lathe(8, 0, 0, 0.72, 0, 1, 0.2, 0.92, 0.5, 0.62, 1, 0, 1).build();
    }

    private static Shape shoe() {
        ShapeBuilder shoe = new ShapeBuilder();
        List<Vector3fc> sole = outline(0.82, -1, -2.4, 1, 0.4);
        List<Vector3fc> welt = outline(0.86, -0.68, -2.5, 1.05, 0.4);
        List<Vector3fc> toes = outline(0.76, -0.25, -2.15, 0.95, 0.4);
        List<Vector3fc> collar = outline(0.55, 0.3, -0.7, 0.7, 0.25);
        shoe.colour(0x4A505C, GLOW).band(outline(0, -1, 0, 0, 0), sole).band(sole, welt);
        shoe.colour(Colours.WHITE, GLOW).band(welt, toes).band(toes, collar).band(collar, outline(0, 0.3, 0, 0, 0));
        return shoe.build();
    }

    private static Shape hull() {
        ShapeBuilder hull = bevelled(new ShapeBuilder().colour(ORANGE, 0.35));
        hull.colour(SHELL, GLOW).band(square(0.505, -0.26), square(0.505, -0.1));
        hull.colour(SHELL, GLOW).box(0, 0.1, -0.5, 0.46, 0.3, 0.04);
        hull.colour(LAMP, 1).box(0, 0.1, -0.52, 0.26, 0.12, 0.02);
        hull.colour(SLATE, GLOW).box(0, 0.1, 0.5, 0.6, 0.3, 0.06);
        hull.colour(LAMP, 1).box(-0.15, 0.1, 0.53, 0.16, 0.16, 0.02).box(0.15, 0.1, 0.53, 0.16, 0.16, 0.02);
        return hull.build();
    }

    private static Shape head() {
        ShapeBuilder head = new ShapeBuilder().colour(SLATE, GLOW).lathe(8, 0.2, -0.35, 0.2, 0.15);
        head.place().translate(0, 0.48f, 0).scale(1, 0.76f, 0.84f);
        bevelled(head.colour(SHELL, GLOW));
        head.place().translate(0, 0.48f, -0.36f).scale(0.76f, 0.48f, 0.2f);
        bevelled(head.colour(0x1B2436, GLOW));
        for (int side : new int[] {-1, 1}) {
            head.place()
                    .translate(side * 0.16f, 0.52f, -0.45f)
                    .rotateX((float) -Math.PI / 2)
                    .scale(1, 1, 1.3f);
            head.colour(LAMP, 1).lathe(10, 0.075, 0, 0.075, 0.025, 0, 0.025);
            head.place().translate(side * 0.48f, 0.48f, 0).rotateZ(-side * (float) Math.PI / 2);
            head.colour(ORANGE, 0.35).lathe(8, 0.2, 0, 0.17, 0.11, 0, 0.11);
        }
        head.place();
        return head.colour(LAMP, 1).box(0, 0.35, -0.462, 0.16, 0.03, 0.01).build();
    }

    private static Shape flag() {
        ShapeBuilder flag = new ShapeBuilder().colour(SHELL, GLOW).lathe(5, 0.014, 0, 0.01, 1, 0, 1.01);
        flag.place().translate(0, 0.85f, 0).rotateX((float) Math.PI / 2).scale(0.8f, 1, 1);
        return flag.colour(0xFF3D7F, 0.7).lathe(4, 0, -0.04, 0.17, 0.02, 0, 0.5).build();
    }

    private static ShapeBuilder bevelled(ShapeBuilder shape) {
        return shape.band(square(0, -0.5), square(0.37, -0.5))
                .band(square(0.37, -0.5), square(0.5, -0.32))
                .band(square(0.5, -0.32), square(0.5, 0.32))
                .band(square(0.5, 0.32), square(0.37, 0.5))
                .band(square(0.37, 0.5), square(0, 0.5));
    }

    private static List<Vector3fc> square(double half, double y) {
        return outline(half, y, -half, half, 0.32 * half);
    }

    /** A level rectangle with its corners cut, anticlockwise from above. */
    private static List<Vector3fc> outline(double halfWidth, double y, double front, double back, double cut) {
        return List.of(
                ShapeBuilder.point(halfWidth, y, back - cut),
                ShapeBuilder.point(halfWidth, y, front + cut),
                ShapeBuilder.point(halfWidth - cut, y, front),
                ShapeBuilder.point(cut - halfWidth, y, front),
                ShapeBuilder.point(-halfWidth, y, front + cut),
                ShapeBuilder.point(-halfWidth, y, back - cut),
                ShapeBuilder.point(cut - halfWidth, y, back),
                ShapeBuilder.point(halfWidth - cut, y, back));
    }
}
