package org.stridelab.runtime.tasks.reach;

import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4f;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;
import org.stridelab.runtime.task.Trial;

/** The target's ring, post and name, the line to it, and an arrow to it while it is out of sight. */
final class ReachLook implements Look {
    private static final float POST_M = 1.9f;
    private static final float TURN_POST_AWAY_M = 3;
    private static final float IN_SIGHT_RAD = 0.6f;
    private static final float SIGN_M = 0.095f;
    private static final int MARK = 0xFFD84A;
    private static final Shape POST = new ShapeBuilder()
            .colour(Colours.WHITE, 0.45)
            .lathe(
                    12,
                    0.16,
                    0,
                    0.16,
                    0.04,
                    0.045,
                    0.1,
                    0.045,
                    POST_M - 0.24,
                    0.1,
                    POST_M - 0.2,
                    0.13,
                    POST_M - 0.12,
                    0.1,
                    POST_M - 0.04,
                    0,
                    POST_M)
            .build();
    private static final Shape BEAM =
            new ShapeBuilder().colour(Colours.WHITE, 1).lathe(8, 1, 0, 0, 1).build();
    private static final Shape RING = new ShapeBuilder()
            .colour(Colours.WHITE, 0.8)
            .lathe(48, 1, -0.05, 1, 0.04, 0.9, 0.04, 0.9, -0.05)
            .build();
    private static final Shape ARROW = arrow();

    private final Reach reach;
    private final Trial trial;
    private final World world;
    private final Digits digits;
    private final int total;
    private final Picture heading;
    private final Picture strip;
    private final Map<String, Picture> names = new HashMap<>();
    private final Vector3f foot = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3d middle = new Vector3d();
    private final Matrix4f place = new Matrix4f();
    private @Nullable Approach shown;
    private @Nullable Shape line;

    ReachLook(Reach reach, Trial trial, Assets assets, int total) {
        this.reach = reach;
        this.total = total;
        this.trial = trial;
        world = trial.world();
        digits = assets.digits();
        heading = assets.label("reach.target", SIGN_M);
        strip = assets.signs().blank(0.3f, SIGN_M);
        trial.phase().list("targets").stream()
                .filter(entry -> entry.has("name") && !entry.text("name").isEmpty())
                .forEach(entry -> names.computeIfAbsent(
                        entry.text("name"), name -> assets.signs().label(name, 0.24f)));
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        Approach approach = reach.approach();
        if (approach == null) {
            return;
        }
        Target target = approach.target();
        if (!approach.equals(shown)) {
            shown = approach;
            line = target.rules().showsLine() && target.kind() != Target.Kind.TURN
                    ? dashes(approach.line(), target.colour())
                    : null;
        }
        if (line != null) {
            scene.add(Scene.Layer.SOLID, line, Colours.UNTINTED);
        }
        foot.set(target.kind() == Target.Kind.TURN ? sight.body().groundPoint() : target.place());
        drawRing(approach, scene);
        if (!Double.isNaN(target.faceYaw())) {
            place.translation(foot).rotateY((float) target.faceYaw());
            scene.add(Scene.Layer.SOLID, ARROW, Colours.tint(target.colour(), 1))
                    .set(place)
                    .translate(0, 0.05f, -(float) target.rules().radiusM() - 0.7f)
                    .scale(0.5f);
            if (approach.isInside()) {
                place.transformPosition(foot.set(0, 0, -TURN_POST_AWAY_M));
            }
        }
        drawPost(target, sight, scene);
        OpenWorld.Solid watched = target.lookAt();
        if (watched != null) {
            point.set(Target.middleOf(watched, trial.timeS(), middle));
            face(point, sight, scene.add(Scene.Layer.FRONT, RING, Colours.tint(MARK, sight.isStill() ? 0 : 1)))
                    .scale(0.05f * point.distance(sight.eye()))
                    .rotateX((float) Math.PI / 2);
        }
        if (sight.showsSigns()) {
            drawSigns(approach, sight, scene);
        }
    }

    private void drawRing(Approach approach, Scene scene) {
        Target target = approach.target();
        float radiusM = (float) target.rules().radiusM();
        float stayed = (float) approach.stayedShare();
        if (target.kind() == Target.Kind.IN_AIR) {
            scene.add(Scene.Layer.GLASS, Props.BALL, Colours.tint(target.colour(), 0.45))
                    .translate(foot)
                    .scale(radiusM);
            return;
        }
        // The ring lies along the slope.
        place.translation(foot).rotateZ(slope(radiusM, 0)).rotateX(-slope(0, radiusM));
        scene.add(Scene.Layer.SOLID, RING, Colours.tint(target.colour(), 1))
                .set(place)
                .scale(radiusM, 1, radiusM);
        scene.add(Scene.Layer.GLASS, Props.DISC, Colours.tint(target.colour(), approach.isInside() ? 0.4 : 0.2))
                .set(place)
                .translate(0, 0.02f, 0)
                .scale(radiusM * 0.92f);
        if (stayed > 0) {
            scene.add(Scene.Layer.GLASS, Props.DISC, Colours.tint(target.colour(), 0.9))
                    .set(place)
                    .translate(0, 0.03f, 0)
                    .scale(radiusM * stayed);
        }
    }

    /** It fades as the head comes near, since nobody likes a post in their face. */
    private void drawPost(Target target, Sight sight, Scene scene) {
        float awayM =
                Vector2f.distance(foot.x, foot.z, sight.eye().x(), sight.eye().z());
        float opacity = Math.min(1, (awayM - 0.5f) / 0.8f);
        boolean inAir = target.kind() == Target.Kind.IN_AIR;
        if (opacity > 0 && !inAir) {
            scene.add(opacity < 1 ? Scene.Layer.GLASS : Scene.Layer.SOLID, POST, Colours.tint(target.colour(), opacity))
                    .translate(foot);
            // The beam shows over walls, and from far away.
            scene.add(Scene.Layer.GLASS, BEAM, Colours.tint(target.colour(), 0.4 * opacity))
                    .translate(foot)
                    .translate(0, POST_M, 0)
                    .scale(0.05f + 0.008f * awayM, 10, 0.05f + 0.008f * awayM);
        }
        Picture name = names.get(target.name());
        if (name != null && opacity > 0) {
            float size = Math.max(1, awayM / 5);
            point.set(foot).add(0, (inAir ? (float) target.rules().radiusM() : POST_M) + 0.2f * size, 0);
            face(point, sight, scene.add(Scene.Layer.GLASS, name, Colours.tint(Colours.WHITE, opacity)))
                    .scale(size);
        }
    }

    private void drawSigns(Approach approach, Sight sight, Scene scene) {
        Target target = approach.target();
        // Above the line of sight, since the ring and the line lie below it.
        place.set(sight.ahead()).rotateX(0.3f).translate(0, 0, -1.4f);
        scene.add(Scene.Layer.GLASS, heading, Colours.UNTINTED)
                .set(place)
                .translate(-strip.widthM() / 2 - 0.004f, 0, 0);
        scene.add(Scene.Layer.GLASS, strip, Colours.UNTINTED).set(place).translate(heading.widthM() / 2 + 0.004f, 0, 0);
        digits.number(target.number());
        (total > 0 ? digits.sign('/').number(total) : digits)
                .draw(scene, Scene.Layer.GLASS, place, heading.widthM() / 2 + 0.004f, 0.065f);
        // Whoever stands in the ring cannot see it without looking down.
        if (approach.isInside() && target.rules().dwellS() > 0) {
            float share = (float) approach.stayedShare();
            place.set(sight.ahead()).rotateX(-0.12f).translate(0, 0, -1.4f);
            scene.add(Scene.Layer.GLASS, strip, Colours.UNTINTED).set(place).scale(1.6f, 0.7f, 1);
            scene.add(Scene.Layer.GLASS, Props.BLOCK, Colours.tint(target.colour(), 1))
                    .set(place)
                    .translate(0.2f * (share - 1), 0, 0.002f)
                    .scale(0.4f * share, 0.03f, 0.001f);
        }
        boolean near =
                Vector2f.distance(foot.x, foot.z, sight.eye().x(), sight.eye().z())
                        < target.rules().radiusM();
        place.set(sight.ahead()).invertAffine().transformPosition(foot, point);
        float yaw = (float) Rotations.yawOf(point.x, point.z);
        if (!near && Math.abs(yaw) > IN_SIGHT_RAD) {
            scene.add(
                            Scene.Layer.GLASS,
                            ARROW,
                            Colours.tint(target.colour(), Math.min(1, 4 * (Math.abs(yaw) - IN_SIGHT_RAD))))
                    .set(sight.ahead())
                    .rotateX(-0.24f)
                    .translate(0, 0, -1.4f)
                    .rotateX(1.1f)
                    .rotateY(yaw)
                    .scale(0.12f);
        }
    }

    private float slope(float dx, float dz) {
        double riseM =
                world.groundY(foot.x + dx, foot.y, foot.z + dz) - world.groundY(foot.x - dx, foot.y, foot.z - dz);
        return Math.abs(riseM) < 2 * (dx + dz) ? (float) Math.atan2(riseM, 2 * (dx + dz)) : 0;
    }

    private static Matrix4f face(Vector3fc at, Sight sight, Matrix4f placement) {
        return placement.translate(at).rotateY((float)
                Rotations.yawOf(at.x() - sight.eye().x(), at.z() - sight.eye().z()));
    }

    private Shape dashes(Line way, int colour) {
        ShapeBuilder dashes = new ShapeBuilder().colour(colour, 0.8);
        for (int end = 1; end < way.corners().size(); end++) {
            Vector3dc from = way.corners().get(end - 1);
            Vector3dc to = way.corners().get(end);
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

    /** Level, from z = 1 to its tip at z = -1, with a dark rim so that it shows against any ground. */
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
