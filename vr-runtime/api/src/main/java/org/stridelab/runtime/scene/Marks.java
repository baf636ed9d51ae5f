package org.stridelab.runtime.scene;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;

/** What shows a participant where to go, and how far they have got, alike in every task. Drawing them makes no garbage. */
public final class Marks {
    /** Level, with a radius of 1 and a thin rim. */
    public static final Shape RING = new ShapeBuilder()
            .colour(Colours.WHITE, 0.8)
            .lathe(48, 1, -0.05, 1, 0.04, 0.9, 0.04, 0.9, -0.05)
            .build();
    /** Level, from z = 1 to its tip at z = -1. */
    public static final Shape ARROW = arrow();
    /** The height of a label for {@link #count} or {@link #sign}. */
    public static final float SIGN_M = 0.095f;

    private static final Shape BEAM =
            new ShapeBuilder().colour(Colours.WHITE, 1).lathe(8, 1, 0, 0, 1).build();
    private static final float IN_SIGHT_RAD = 0.6f;

    private final World world;
    private final Digits digits;
    private final Picture strip;
    private final Vector3f point = new Vector3f();
    private final Matrix4f place = new Matrix4f();

    public Marks(World world, Assets assets) {
        this.world = world;
        digits = assets.digits();
        strip = assets.signs().blank(0.3f, SIGN_M);
    }

    /** A ring that lies along the ground's slope. It is brighter with somebody inside, and this share of it is filled. */
    public void ring(Vector3fc foot, float radiusM, int colour, boolean inside, float filled, Scene scene) {
        place.translation(foot).rotateZ(slope(foot, radiusM, 0)).rotateX(-slope(foot, 0, radiusM));
        scene.add(Scene.Layer.SOLID, RING, Colours.tint(colour, 1)).set(place).scale(radiusM, 1, radiusM);
        scene.add(Scene.Layer.GLASS, Props.DISC, Colours.tint(colour, inside ? 0.4 : 0.2))
                .set(place)
                .translate(0, 0.02f, 0)
                .scale(radiusM * 0.92f);
        if (filled > 0) {
            scene.add(Scene.Layer.GLASS, Props.DISC, Colours.tint(colour, 0.9))
                    .set(place)
                    .translate(0, 0.03f, 0)
                    .scale(radiusM * filled);
        }
    }

    /** What stands for a ring in the air. */
    public void bubble(Vector3fc centre, float radiusM, int colour, Scene scene) {
        scene.add(Scene.Layer.GLASS, Props.BALL, Colours.tint(colour, 0.45))
                .translate(centre)
                .scale(radiusM);
    }

    /** A beam from this far above a place. It shows over walls, and from far away. */
    public void beam(Vector3fc foot, float aboveM, int tint, Sight sight, Scene scene) {
        float widthM = 0.05f + 0.008f * awayM(foot, sight);
        scene.add(Scene.Layer.GLASS, BEAM, tint)
                .translate(foot)
                .translate(0, aboveM, 0)
                .scale(widthM, 10, widthM);
    }

    /** An arrow before the eyes, while a place is out of sight and further away than {@code nearM}. */
    public void arrowTo(Vector3fc foot, float nearM, int colour, Sight sight, Scene scene) {
        place.set(sight.ahead()).invertAffine().transformPosition(foot, point);
        float yaw = (float) Rotations.yawOf(point.x, point.z);
        if (awayM(foot, sight) >= nearM && Math.abs(yaw) > IN_SIGHT_RAD) {
            scene.add(Scene.Layer.GLASS, ARROW, Colours.tint(colour, Math.min(1, 4 * (Math.abs(yaw) - IN_SIGHT_RAD))))
                    .set(sight.ahead())
                    .rotateX(-0.24f)
                    .translate(0, 0, -1.4f)
                    .rotateX(1.1f)
                    .rotateY(yaw)
                    .scale(0.12f);
        }
    }

    /** A heading and a number, out of {@code total} unless that is 0. */
    public void count(Picture heading, int number, int total, Sight sight, Scene scene) {
        above(sight);
        float rightM = heading.widthM() / 2 + 0.004f;
        scene.show(Scene.Layer.GLASS, heading, place).translate(-strip.widthM() / 2 - 0.004f, 0, 0);
        scene.show(Scene.Layer.GLASS, strip, place).translate(rightM, 0, 0);
        digits.number(number);
        (total > 0 ? digits.sign('/').number(total) : digits).draw(scene, Scene.Layer.GLASS, place, rightM, 0.065f);
    }

    /** A label where the count would be. */
    public void sign(Picture label, Sight sight, Scene scene) {
        scene.show(Scene.Layer.GLASS, label, above(sight));
    }

    /** A bar just below the line of sight, of which this share is full. */
    public void bar(float share, int colour, Sight sight, Scene scene) {
        place.set(sight.ahead()).rotateX(-0.12f).translate(0, 0, -1.4f);
        scene.show(Scene.Layer.GLASS, strip, place).scale(1.6f, 0.7f, 1);
        scene.add(Scene.Layer.GLASS, Props.BLOCK, Colours.tint(colour, 1))
                .set(place)
                .translate(0.2f * (share - 1), 0, 0.002f)
                .scale(0.4f * share, 0.03f, 0.001f);
    }

    /** From the eyes, seen from above. */
    public static float awayM(Vector3fc foot, Sight sight) {
        return Vector2f.distance(
                foot.x(), foot.z(), sight.eye().x(), sight.eye().z());
    }

    /** Above the line of sight, since rings and lines lie below it. */
    private Matrix4f above(Sight sight) {
        return place.set(sight.ahead()).rotateX(0.3f).translate(0, 0, -1.4f);
    }

    private float slope(Vector3fc foot, float dx, float dz) {
        double riseM = world.groundY(foot.x() + dx, foot.y(), foot.z() + dz)
                - world.groundY(foot.x() - dx, foot.y(), foot.z() - dz);
        return Math.abs(riseM) < 2 * (dx + dz) ? (float) Math.atan2(riseM, 2 * (dx + dz)) : 0;
    }

    /** A dashed line on the ground through these corners. */
    public Shape dashes(List<Vector3dc> corners, int colour) {
        ShapeBuilder dashes = new ShapeBuilder().colour(colour, 0.8);
        for (int end = 1; end < corners.size(); end++) {
            Vector3dc from = corners.get(end - 1);
            Vector3dc to = corners.get(end);
            int count = (int) Math.min(1000, Math.ceil(from.distance(to) / 0.4));
            for (int dash = 0; dash < count; dash++) {
                Vector3f near = onGround(from, to, (dash + 0.1) / count);
                Vector3f along = onGround(from, to, (dash + 0.9) / count).sub(near);
                dashes.place().translate(near).rotateTowards(along, new Vector3f(0, 1, 0));
                dashes.box(0, 0, along.length() / 2, 0.08, 0.03, along.length());
            }
        }
        return dashes.build();
    }

    private Vector3f onGround(Vector3dc from, Vector3dc to, double share) {
        Vector3d at = from.lerp(to, share, new Vector3d());
        double groundY = world.groundY(at.x, at.y, at.z);
        return new Vector3f((float) at.x, (float) (Double.isFinite(groundY) ? groundY : at.y), (float) at.z);
    }

    /** It has a dark rim, so that it shows against any ground. */
    private static Shape arrow() {
        ShapeBuilder arrow = new ShapeBuilder();
        for (int layer = 0; layer < 2; layer++) {
            double rim = layer == 0 ? 0.1 : 0;
            double y = 0.03 * layer;
            arrow.colour(layer == 0 ? 0x404040 : Colours.WHITE, 1)
                    .triangle(
                            ShapeBuilder.point(-0.75 - 2 * rim, y, rim),
                            ShapeBuilder.point(0.75 + 2 * rim, y, rim),
                            ShapeBuilder.point(0, y, -1 - 1.7 * rim))
                    .quad(
                            ShapeBuilder.point(-0.28 - rim, y, 0.9 + rim),
                            ShapeBuilder.point(0.28 + rim, y, 0.9 + rim),
                            ShapeBuilder.point(0.28 + rim, y, rim),
                            ShapeBuilder.point(-0.28 - rim, y, rim));
        }
        return arrow.build();
    }
}
