package org.stridelab.runtime.scene;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Gathers triangles and simple solids. A face is seen from the side on which its corners run anticlockwise. */
public final class ShapeBuilder {
    private final Matrix4f place = new Matrix4f();
    private final Vector3f least = new Vector3f(Float.POSITIVE_INFINITY);
    private final Vector3f most = new Vector3f(Float.NEGATIVE_INFINITY);
    private ByteBuffer corners = ByteBuffer.allocate(Shape.CORNER_BYTES * 96).order(ByteOrder.nativeOrder());
    private int colour = Colours.WHITE;
    private double glow;

    /** Resets the placement of what follows, and returns it to be moved, turned and scaled. */
    public Matrix4f place() {
        return place.identity();
    }

    public ShapeBuilder colour(int rgb) {
        return colour(rgb, 0);
    }

    /** With a glow of 1, light and shadow make no difference. */
    public ShapeBuilder colour(int rgb, double newGlow) {
        colour = rgb;
        glow = newGlow;
        return this;
    }

    public ShapeBuilder triangle(Vector3fc first, Vector3fc second, Vector3fc third) {
        Vector3f a = place.transformPosition(first, new Vector3f());
        Vector3f b = place.transformPosition(second, new Vector3f());
        Vector3f c = place.transformPosition(third, new Vector3f());
        Vector3f normal = b.sub(a, new Vector3f()).cross(c.sub(a, new Vector3f()));
        if (normal.lengthSquared() > 1e-20f) {
            normal.normalize();
            add(a, normal);
            add(b, normal);
            add(c, normal);
        }
        return this;
    }

    public ShapeBuilder quad(Vector3fc a, Vector3fc b, Vector3fc c, Vector3fc d) {
        return triangle(a, b, c).triangle(a, c, d);
    }

    /** The sides that join two rings of corners, both anticlockwise when seen from beyond the upper one. */
    public ShapeBuilder band(List<Vector3fc> lower, List<Vector3fc> upper) {
        for (int i = 0; i < lower.size(); i++) {
            int next = (i + 1) % lower.size();
            quad(lower.get(i), lower.get(next), upper.get(next), upper.get(i));
        }
        return this;
    }

    /** A box, by its centre and its size. */
    public ShapeBuilder box(double x, double y, double z, double width, double height, double depth) {
        List<List<Vector3fc>> rings = new ArrayList<>();
        for (double level : new double[] {y - height / 2, y + height / 2}) {
            rings.add(List.of(
                    point(x - width / 2, level, z + depth / 2),
                    point(x + width / 2, level, z + depth / 2),
                    point(x + width / 2, level, z - depth / 2),
                    point(x - width / 2, level, z - depth / 2)));
        }
        List<Vector3fc> low = rings.get(0);
        List<Vector3fc> high = rings.get(1);
        return band(low, high)
                .quad(high.get(0), high.get(1), high.get(2), high.get(3))
                .quad(low.get(3), low.get(2), low.get(1), low.get(0));
    }

    /** Turns an outline about the y axis. It is given as pairs of radius and height, from the bottom up. */
    public ShapeBuilder lathe(int sides, double... outline) {
        for (int i = 2; i < outline.length; i += 2) {
            band(ring(sides, outline[i - 2], outline[i - 1], 0), ring(sides, outline[i], outline[i + 1], 0));
        }
        return this;
    }

    /** A faceted ball of radius 1, for crowns, rocks and clouds. */
    public ShapeBuilder ball(int sides) {
        List<Vector3fc> low = ring(sides, 0.92, -0.42, 0);
        List<Vector3fc> high = ring(sides, 0.86, 0.48, 0.5);
        for (int i = 0; i < sides; i++) {
            int next = (i + 1) % sides;
            triangle(point(0, -0.9, 0), low.get(next), low.get(i));
            triangle(low.get(i), low.get(next), high.get(i));
            triangle(low.get(next), high.get(next), high.get(i));
            triangle(high.get(i), high.get(next), point(0, 0.95, 0));
        }
        return this;
    }

    public Shape build() {
        return new Shape(Arrays.copyOf(corners.array(), corners.position()), least, most);
    }

    public static Vector3fc point(double x, double y, double z) {
        return new Vector3f((float) x, (float) y, (float) z);
    }

    private static List<Vector3fc> ring(int sides, double radius, double y, double twist) {
        return IntStream.range(0, sides)
                .mapToDouble(side -> 2 * Math.PI * (side + twist) / sides)
                .mapToObj(angle -> point(radius * Math.cos(angle), y, -radius * Math.sin(angle)))
                .toList();
    }

    private void add(Vector3f at, Vector3f normal) {
        if (!corners.hasRemaining()) {
            corners = ByteBuffer.allocate(corners.capacity() * 2)
                    .order(ByteOrder.nativeOrder())
                    .put(corners.flip());
        }
        corners.putFloat(at.x).putFloat(at.y).putFloat(at.z);
        corners.put((byte) (normal.x * 127))
                .put((byte) (normal.y * 127))
                .put((byte) (normal.z * 127))
                .put((byte) 0);
        corners.put((byte) (colour >> 16))
                .put((byte) (colour >> 8))
                .put((byte) colour)
                .put((byte) (glow * 255));
        least.min(at);
        most.max(at);
    }
}
