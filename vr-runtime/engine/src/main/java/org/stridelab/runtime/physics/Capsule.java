package org.stridelab.runtime.physics;

import java.util.EnumSet;
import java.util.Set;
import javax.vecmath.Vector3f;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Surface;
import org.stridelab.runtime.task.Trial;

/**
 * The participant's body in a world. It moves in short steps; after each, two stacked spheres are pushed out of the
 * triangles near them, and a ray puts the feet on the ground. The spheres leave room below for kerbs and slopes.
 */
public final class Capsule implements BodyConstraint {
    public static final double RADIUS_M = Trial.BODY_RADIUS_M;
    public static final double HEIGHT_M = Trial.BODY_HEIGHT_M;

    private static final double STEP_M = 0.3;
    private static final double LONGEST_SUBSTEP_M = 0.2;
    /** Covers the rounding of JBullet's floats. */
    private static final double SKIN_M = 0.001;
    /** The cosine of the steepest contact that still counts as floor or ceiling. */
    private static final double LEVEL = 0.7;

    private final CollisionScene scene;
    private final CollisionScene.Hit ground = new CollisionScene.Hit();
    private final Set<Surface> touched = EnumSet.noneOf(Surface.class);
    private final Vector3d feet = new Vector3d();
    private final Vector3d away = new Vector3d();
    private final Vector3d carried = new Vector3d();
    private final Vector3d beforePush = new Vector3d();
    /** A solid's inside pushes nobody, so whoever it has overrun can walk out. A road has only surfaces. */
    private final boolean oneSided;

    private boolean grounded;
    private boolean ceiling;
    private boolean pushed;

    /** A capsule may be used only on the thread that made it. */
    public Capsule(World world) {
        scene = new CollisionScene(world, this::pushOutOf);
        oneSided = world instanceof OpenWorld;
    }

    /** Puts the moving solids where they are at a time. The next move takes a body that stands on one along. */
    public void moveSolids(double timeS) {
        scene.moveSolids(timeS);
        if (grounded && ground.moving != null) {
            carried.set(ground.moving.lastMove());
        }
    }

    @Override
    public void move(Vector3d groundPoint, double dx, double dy, double dz) {
        feet.set(groundPoint);
        if (carried.lengthSquared() > 0) {
            feet.add(carried);
            carried.zero();
        }
        ceiling = false;
        int substeps = Math.max(1, (int) Math.ceil(Vector3d.length(dx, dy, dz) / LONGEST_SUBSTEP_M));
        for (int i = 0; i < substeps; i++) {
            // On the ground, the feet follow a slope down and do not fly off its crest.
            double reachDownM = dy > 0 ? 0 : grounded ? STEP_M : SKIN_M;
            feet.add(dx / substeps, dy / substeps, dz / substeps);
            grounded = false;
            ground.moving = null;
            pushOut();
            if (scene.castDown(feet.x, feet.z, feet.y + STEP_M + SKIN_M, feet.y - reachDownM, ground)) {
                feet.y = ground.y;
                grounded = true;
                if (ground.surface == Surface.KERB) {
                    touched.add(Surface.KERB);
                }
            }
        }
        groundPoint.set(feet);
    }

    @Override
    public boolean isGrounded() {
        return grounded;
    }

    @Override
    public boolean hitCeiling() {
        return ceiling;
    }

    /** Whether the body has run into a wall, or onto a kerb, since this was last asked. */
    public boolean takeContact(Surface surface) {
        return touched.remove(surface);
    }

    /** The first surface of the world on a line. */
    public @Nullable Contact trace(Vector3dc from, Vector3dc to) {
        return scene.trace(from, to);
    }

    private void pushOut() {
        beforePush.set(feet);
        scene.visitNear(true, feet.x, feet.z, RADIUS_M, feet.y + STEP_M, feet.y + HEIGHT_M);
        // A moving solid passes through a body rather than press it through a wall.
        double pushedM = feet.distance(beforePush);
        if (pushedM > LONGEST_SUBSTEP_M) {
            feet.lerp(beforePush, 1 - LONGEST_SUBSTEP_M / pushedM);
        }
        pushed = true;
        // In a corner, leaving one wall can mean entering the other.
        for (int pass = 0; pushed && pass < 4; pass++) {
            pushed = false;
            scene.visitNear(false, feet.x, feet.z, RADIUS_M, feet.y + STEP_M, feet.y + HEIGHT_M);
        }
    }

    private void pushOutOf(Surface surface, Vector3f[] corners) {
        pushSphereOutOf(surface, corners, STEP_M + RADIUS_M);
        pushSphereOutOf(surface, corners, HEIGHT_M - RADIUS_M);
    }

    private void pushSphereOutOf(Surface surface, Vector3f[] corners, double heightM) {
        Vector3f a = corners[0];
        Vector3f b = corners[1];
        Vector3f c = corners[2];
        Intersectiond.findClosestPointOnTriangle(
                a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, feet.x, feet.y + heightM, feet.z, away);
        double distance = away.negate().add(feet.x, feet.y + heightM, feet.z).length();
        if (!(distance > 0 && distance < RADIUS_M - 1e-6) || (oneSided && isBehind(a, b, c))) {
            return;
        }
        away.div(distance);
        feet.fma(RADIUS_M - distance, away);
        pushed = true;
        grounded |= away.y > LEVEL;
        ceiling |= away.y < -LEVEL;
        if (Math.abs(away.y) <= LEVEL && surface == Surface.WALL) {
            touched.add(surface);
        }
    }

    private boolean isBehind(Vector3f a, Vector3f b, Vector3f c) {
        return away.dot(
                        (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y),
                        (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z),
                        (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x))
                <= 0;
    }
}
