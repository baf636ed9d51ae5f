package org.stridelab.runtime.tasks.reach;

import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Marks;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;
import org.stridelab.runtime.task.Trial;

/** The target's ring, post and name, the line to it, and an arrow to it while it is out of sight. */
final class ReachLook implements Look {
    private static final float POST_M = 1.9f;
    private static final float TURN_POST_AWAY_M = 3;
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

    private final Reach reach;
    private final Trial trial;
    private final Marks marks;
    private final Picture heading;
    private final int total;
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
        marks = new Marks(trial.world(), assets);
        heading = assets.label("reach.target", Marks.SIGN_M);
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
                    ? marks.dashes(approach.line().corners(), target.colour())
                    : null;
        }
        if (line != null) {
            scene.add(Scene.Layer.SOLID, line, Colours.UNTINTED);
        }
        foot.set(target.kind() == Target.Kind.TURN ? sight.body().groundPoint() : target.place());
        float radiusM = (float) target.rules().radiusM();
        if (target.kind() == Target.Kind.IN_AIR) {
            marks.bubble(foot, radiusM, target.colour(), scene);
        } else {
            marks.ring(foot, radiusM, target.colour(), approach.isInside(), (float) approach.stayedShare(), scene);
        }
        if (!Double.isNaN(target.faceYaw())) {
            place.translation(foot).rotateY((float) target.faceYaw());
            scene.add(Scene.Layer.SOLID, Marks.ARROW, Colours.tint(target.colour(), 1))
                    .set(place)
                    .translate(0, 0.05f, -radiusM - 0.7f)
                    .scale(0.5f);
            if (approach.isInside()) {
                place.transformPosition(foot.set(0, 0, -TURN_POST_AWAY_M));
            }
        }
        drawPost(target, sight, scene);
        OpenWorld.Solid watched = target.lookAt();
        if (watched != null) {
            point.set(Target.middleOf(watched, trial.timeS(), middle));
            face(point, sight, scene.add(Scene.Layer.FRONT, Marks.RING, Colours.tint(MARK, sight.isStill() ? 0 : 1)))
                    .scale(0.05f * point.distance(sight.eye()))
                    .rotateX((float) Math.PI / 2);
        }
        if (sight.showsSigns()) {
            marks.count(heading, target.number(), total, sight, scene);
            // Whoever stands in the ring cannot see it without looking down.
            if (approach.isInside() && target.rules().dwellS() > 0) {
                marks.bar((float) approach.stayedShare(), target.colour(), sight, scene);
            }
            marks.arrowTo(foot, radiusM, target.colour(), sight, scene);
        }
    }

    /** It fades as the head comes near, since nobody likes a post in their face. */
    private void drawPost(Target target, Sight sight, Scene scene) {
        float awayM = Marks.awayM(foot, sight);
        float opacity = Math.min(1, (awayM - 0.5f) / 0.8f);
        boolean inAir = target.kind() == Target.Kind.IN_AIR;
        if (opacity > 0 && !inAir) {
            scene.add(opacity < 1 ? Scene.Layer.GLASS : Scene.Layer.SOLID, POST, Colours.tint(target.colour(), opacity))
                    .translate(foot);
            marks.beam(foot, POST_M, Colours.tint(target.colour(), 0.4 * opacity), sight, scene);
        }
        Picture name = names.get(target.name());
        if (name != null && opacity > 0) {
            float size = Math.max(1, awayM / 5);
            point.set(foot).add(0, (inAir ? (float) target.rules().radiusM() : POST_M) + 0.2f * size, 0);
            face(point, sight, scene.add(Scene.Layer.GLASS, name, Colours.tint(Colours.WHITE, opacity)))
                    .scale(size);
        }
    }

    private static Matrix4f face(Vector3fc at, Sight sight, Matrix4f placement) {
        return placement.translate(at).rotateY((float)
                Rotations.yawOf(at.x() - sight.eye().x(), at.z() - sight.eye().z()));
    }
}
