package org.stridelab.runtime.physics;

import java.util.EnumSet;
import java.util.Set;
import javax.vecmath.Vector3f;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;

/**
 * The participant's body on a course. It moves in short steps; after each, two stacked spheres are pushed out of the
 * triangles near them, and a ray puts the feet on the ground. The spheres leave room below for kerbs and slopes.
 */
public final class Capsule implements BodyConstraint {
    public static final double RADIUS_M = 0.5;
    public static final double HEIGHT_M = 1.7;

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
    private boolean grounded;
    private boolean ceiling;
    private boolean pushed;

    /** A capsule may be used only on the thread that made it. */
    public Capsule(Course course) {
        scene = new CollisionScene(new CourseMesh(course), this::pushOutOf);
    }

    @Override
    public void move(Vector3d groundPoint, double dx, double dy, double dz) {
        feet.set(groundPoint);
        ceiling = false;
        int substeps = Math.max(1, (int) Math.ceil(Vector3d.length(dx, dy, dz) / LONGEST_SUBSTEP_M));
        for (int i = 0; i < substeps; i++) {
            // On the ground, the feet follow a slope down and do not fly off its crest.
            double reachDownM = dy > 0 ? 0 : grounded ? STEP_M : SKIN_M;
            feet.add(dx / substeps, dy / substeps, dz / substeps);
            grounded = false;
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

    /** The first surface of the course on a line. */
    public @Nullable Contact trace(Vector3dc from, Vector3dc to) {
        return scene.trace(from, to);
    }

    private void pushOut() {
        pushed = true;
        // In a corner, leaving one wall can mean entering the other.
        for (int pass = 0; pushed && pass < 4; pass++) {
            pushed = false;
            scene.visitNear(feet.x, feet.z, RADIUS_M, feet.y + STEP_M, feet.y + HEIGHT_M);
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
        if (!(distance > 0 && distance < RADIUS_M - 1e-6)) {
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
}
