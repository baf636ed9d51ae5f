package org.stridelab.runtime.tasks.chase;

import org.joml.Matrix4f;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Marks;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;

/** The ring, a guide that floats ahead of it, and the line that it follows. All are green with the participant inside. */
final class ChaseLook implements Look {
    private static final int WAITING = 0x2F8BFF;
    private static final int INSIDE = 0x2FC46B;
    private static final int OUTSIDE = 0xFF8A1E;
    /** The map before the eyes reaches this many of the ring's radii from its centre. */
    private static final float MAP_RADII = 2;
    /** An arrow flies this far ahead of the ring, on its way. */
    private static final double GUIDE_AHEAD_M = 1.8;

    private static final float GUIDE_HEIGHT_M = 0.85f;
    /** A low glass wall, with faces toward the inside too. */
    private static final Shape FENCE = new ShapeBuilder()
            .colour(Colours.WHITE, 1)
            .lathe(48, 1, 0, 1, 1, 0.99, 1, 0.99, 0)
            .build();

    private final Chase chase;
    private final Marks marks;
    private final Picture enter;
    private final Picture ready;
    private final Picture back;
    private final Picture disc;
    private final Vector3d exact = new Vector3d();
    private final Vector3d further = new Vector3d();
    private final Vector3f centre = new Vector3f();
    private final Vector3f guide = new Vector3f();
    private final Matrix4f place = new Matrix4f();
    private @Nullable Shape line;
    private float headingYaw;

    ChaseLook(Chase chase, World world, Assets assets) {
        this.chase = chase;
        marks = new Marks(world, assets);
        enter = assets.label("chase.enter", Marks.SIGN_M);
        ready = assets.label("chase.ready", Marks.SIGN_M);
        disc = assets.signs().disc();
        back = assets.label("chase.back", Marks.SIGN_M);
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        if (chase.hasEnded()) {
            return;
        }
        Way way = chase.way();
        int colour = !chase.wasEntered() ? WAITING : chase.isInside() ? INSIDE : OUTSIDE;
        float radiusM = (float) chase.options().radiusM();
        centre.set(chase.ring(sight.isStill() ? 1 : sight.shareOfTick(), exact));
        if (chase.options().line().equals("shown") && !way.isInAir()) {
            if (line == null) {
                line = marks.dashes(way.stops().stream().map(Way.Stop::place).toList(), WAITING);
            }
            scene.add(Scene.Layer.SOLID, line, Colours.UNTINTED);
        }
        drawGuide(way, colour, sight, scene);
        if (way.isInAir()) {
            marks.bubble(centre, radiusM, colour, scene);
            // A bubble cannot be seen from inside.
            scene.add(Scene.Layer.SOLID, Marks.RING, Colours.tint(colour, 1))
                    .translate(centre)
                    .rotateY(headingYaw)
                    .rotateX((float) Math.PI / 2)
                    .scale(radiusM, 0.3f, radiusM);
        } else {
            marks.ring(centre, radiusM, colour, chase.isInside(), 0, scene);
            scene.add(Scene.Layer.GLASS, FENCE, Colours.tint(colour, 0.22))
                    .translate(centre)
                    .scale(radiusM, 0.45f, radiusM);
            float opacity = Math.min(1, Marks.awayM(centre, sight) - radiusM - 1);
            if (opacity > 0) {
                marks.beam(centre, 0, Colours.tint(colour, 0.4 * opacity), sight, scene);
            }
        }
        if (sight.showsSigns()) {
            drawSigns(colour, sight, scene);
        }
    }

    private void drawGuide(Way way, int colour, Sight sight, Scene scene) {
        double timeS = chase.underWayS() - (sight.isStill() ? 0 : Ticks.seconds(1 - sight.shareOfTick()));
        double alongM = way.alongM(timeS) + chase.options().radiusM() + GUIDE_AHEAD_M;
        way.placeAt(alongM + 0.5, further).sub(way.placeAt(alongM - 0.5, exact));
        guide.set(way.placeAt(alongM, exact));
        guide.y = way.isInAir() ? guide.y - 0.5f : Math.max(guide.y, centre.y) + GUIDE_HEIGHT_M;
        headingYaw = (float) Rotations.yawOf(further.x, further.z);
        scene.add(Scene.Layer.SOLID, Marks.ARROW, Colours.tint(colour, 1))
                .translate(guide)
                .rotateY(headingYaw)
                .rotateX(0.25f + (float) Math.atan2(further.y, Vector2d.length(further.x, further.z)))
                .scale(0.24f);
    }

    private void drawSigns(int colour, Sight sight, Scene scene) {
        if (!chase.wasEntered()) {
            marks.sign(enter, sight, scene);
        } else if (!chase.isInside()) {
            marks.sign(back, sight, scene);
        } else if (chase.underWayS() < 0) {
            marks.sign(ready, sight, scene);
            marks.bar((float) (1 + chase.underWayS() / chase.options().delayS()), colour, sight, scene);
        }
        float radiusM = (float) chase.options().radiusM();
        marks.arrowTo(centre, MAP_RADII * radiusM, colour, sight, scene);
        if (chase.wasEntered() && Marks.awayM(centre, sight) < MAP_RADII * radiusM) {
            drawMap(radiusM, colour, sight, scene);
        }
    }

    /** The ring from above, with a dot for the participant, so that they need not look at their feet. Up is ahead. */
    private void drawMap(float radiusM, int colour, Sight sight, Scene scene) {
        place.set(sight.ahead()).invertAffine().transformPosition(centre, guide).div(-radiusM);
        place.set(sight.ahead()).rotateX(0.16f).translate(0, 0, -1.4f).scale(0.055f);
        scene.show(Scene.Layer.GLASS, disc, place).scale(2 * MAP_RADII + 0.4f);
        place.translate(0, 0, 0.05f).rotateX((float) Math.PI / 2);
        scene.add(Scene.Layer.GLASS, Props.RING, Colours.tint(colour, 1)).set(place);
        scene.add(Scene.Layer.GLASS, Props.DISC, Colours.UNTINTED)
                .set(place)
                .translate(guide.x, 0.15f, guide.z)
                .scale(0.22f);
    }
}
