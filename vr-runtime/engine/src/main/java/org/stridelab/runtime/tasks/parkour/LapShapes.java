package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The coin and the T. */
final class LapShapes {
    /** Upright, about a metre across. */
    static final Shape COIN = coin();

    private static final List<Vector2dc> T_OUTLINE = outlineOfT();

    /** The docking task's T, around its centre. */
    static final Shape T = solidT();

    static final Shape T_EDGES = edgesOfT();

    private LapShapes() {}

    private static Shape coin() {
        ShapeBuilder coin = new ShapeBuilder();
        coin.place().rotateX((float) Math.PI / 2);
        coin.colour(0xF9AE1E, 0.62)
                .lathe(14, 0.39, -0.04, 0.42, -0.075, 0.5, -0.06, 0.5, 0.06, 0.42, 0.075, 0.39, 0.04);
        coin.colour(0xFFD640, 0.75).lathe(14, 0, -0.04, 0.39, -0.04).lathe(14, 0.39, 0.04, 0, 0.04);
        coin.colour(0xFFF0A0, 0.55).lathe(4, 0, -0.11, 0.26, -0.04).lathe(4, 0.26, 0.04, 0, 0.11);
        return coin.build();
    }

    /** Anticlockwise from the left of the stem's foot. */
    private static List<Vector2dc> outlineOfT() {
        double stem = TShape.THICKNESS_M / 2;
        double bar = TShape.WIDTH_M / 2;
        double top = TShape.HEIGHT_M / 2;
        double under = top - 2 * stem;
        return List.of(
                new Vector2d(-stem, -top),
                new Vector2d(stem, -top),
                new Vector2d(stem, under),
                new Vector2d(bar, under),
                new Vector2d(bar, top),
                new Vector2d(-bar, top),
                new Vector2d(-bar, under),
                new Vector2d(-stem, under));
    }

    private static List<Vector3fc> faceOfT(int side) {
        return T_OUTLINE.stream()
                .map(corner -> ShapeBuilder.point(corner.x(), corner.y(), side * TShape.THICKNESS_M / 2))
                .toList();
    }

    private static Shape solidT() {
        ShapeBuilder shape = new ShapeBuilder().colour(Colours.WHITE, 0.25).band(faceOfT(-1), faceOfT(1));
        List<Vector3fc> face = faceOfT(1);
        for (int side = 0; side < 2; side++) {
            shape.place().rotateY((float) Math.PI * side);
            shape.quad(face.get(0), face.get(1), face.get(2), face.get(7));
            shape.quad(face.get(6), face.get(3), face.get(4), face.get(5));
        }
        return shape.build();
    }

    private static Shape edgesOfT() {
        ShapeBuilder edges = new ShapeBuilder().colour(Colours.WHITE, 1);
        List<Vector3fc> front = faceOfT(1);
        List<Vector3fc> back = faceOfT(-1);
        for (int i = 0; i < front.size(); i++) {
            addEdge(edges, front.get(i), front.get((i + 1) % front.size()));
            addEdge(edges, back.get(i), back.get((i + 1) % back.size()));
            addEdge(edges, front.get(i), back.get(i));
        }
        return edges.build();
    }

    private static void addEdge(ShapeBuilder edges, Vector3fc from, Vector3fc to) {
        Vector3f middle = from.add(to, new Vector3f()).mul(0.5f);
        Vector3f size = from.sub(to, new Vector3f()).absolute().add(0.004f, 0.004f, 0.004f);
        edges.box(middle.x, middle.y, middle.z, size.x, size.y, size.z);
    }
}
