package org.stridelab.runtime.legs;

import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.locomotion.BodyView;

/** A rig under a participant's head, sized to them. */
public final class OwnLegs {
    /** A person's hips, as a share of their eye height. */
    private static final double HIP_SHARE = 0.55;

    /** The head nods about this point, which is below and behind the eyes. */
    private static final Vector3dc NECK = new Vector3d(0, -0.08, 0.09);

    /** Further back than in life, or the torso would hide the feet. */
    private static final double BEHIND_NECK_M = 0.1;

    /** The head sways this far without the hips. */
    private static final double SWAY_M = 0.06;

    /** The body's place is that of a tick and the head's that of the frame, so their difference trembles. */
    private static final double HEIGHT_LAG_S = 0.1;

    /** Null in a world without a road, where the feet stand as high as the body does. */
    private final @Nullable CourseGround course;

    private final Walker walker;
    private final double legM;
    private final double frontHipM;
    private final Stature stature = new Stature();
    private final Heading heading = new Heading();
    private final Vector3d neck = new Vector3d();
    private final Vector3d lastNeck = new Vector3d();
    private final Vector3d carried = new Vector3d();
    private final Vector3d place = new Vector3d();
    private double neckHeightM = Double.NaN;
    private double eyeHeightM = 1;
    private double ledgeY = Double.NaN;

    public OwnLegs(Rig rig, World world, boolean dynamicAdjustment) {
        course = world instanceof Course road ? new CourseGround(road) : null;
        walker = new Walker(rig, this::heightAt, dynamicAdjustment);
        legM = rig.most(leg -> Math.max(leg.hip().y(), leg.lengthM() + leg.ankleM()));
        frontHipM = rig.most(leg -> -leg.hip().z());
    }

    /** {@code head} is the displayed pose in the world, and holds the tracking space's {@code scale}. */
    public void follow(BodyView body, double alongM, Matrix4fc head, double scale, double elapsedS) {
        if (course != null) {
            course.keepNear(alongM);
        }
        lastNeck.set(neck);
        neck.set(NECK).mulPosition(head);
        // A paused person still moves, and their legs must not be left behind.
        double stepS = elapsedS > 0 || neck.equals(lastNeck, 1e-5 * scale) ? elapsedS : 1.0 / 90;
        measure(body, scale, stepS);
        carry(scale);
        heading.follow(body.gazeYaw(), walker.velocity(), scale, stepS);
        if (walker.isTeleport(placeHips(scale), stepS)) {
            neckHeightM = Double.NaN;
            measure(body, scale, 0);
            heading.face(body.gazeYaw());
            carried.set(neck);
            placeHips(scale);
            findLedge(body);
            walker.standAt(place, heading.yaw(), body.isGrounded());
        } else {
            findLedge(body);
            walker.follow(place, heading.yaw(), body.isGrounded(), stepS);
        }
    }

    public Walker walker() {
        return walker;
    }

    /** The person's standing eye height, in the world's metres. */
    public double eyeHeightM() {
        return eyeHeightM;
    }

    private void measure(BodyView body, double scale, double elapsedS) {
        double heightM = (neck.y - body.groundPoint().y()) / scale;
        neckHeightM = Double.isNaN(neckHeightM)
                ? heightM
                : neckHeightM + Curves.catchUp(elapsedS, HEIGHT_LAG_S) * (heightM - neckHeightM);
        stature.observe(neckHeightM - NECK.y(), body.isGrounded(), elapsedS);
        eyeHeightM = stature.standingM() * scale;
        walker.shape(size(), 0.85 * stature.crouchM() * scale);
    }

    private double size() {
        return HIP_SHARE * eyeHeightM / legM;
    }

    private void carry(double scale) {
        carried.y = neck.y;
        double apartM = carried.distance(neck);
        if (apartM > SWAY_M * scale) {
            carried.lerp(neck, 1 - SWAY_M * scale / apartM);
        }
    }

    /** The person stands over the front hips, like a centaur, and sits back as they crouch. */
    private Vector3dc placeHips(double scale) {
        double behindM = frontHipM * size() + (BEHIND_NECK_M + 0.3 * Math.min(stature.crouchM(), 0.6)) * scale;
        place.set(Math.sin(heading.yaw()), 0, Math.cos(heading.yaw())).mul(behindM);
        return place.add(
                carried.x, neck.y - neckHeightM * scale + walker.slope().dot(place), carried.z);
    }

    /** The body's capsule is wide, and can stand on an edge with its middle beyond it. */
    private void findLedge(BodyView body) {
        boolean supported = course != null && Math.abs(course.heightAt(place.x, place.z) - place.y) < 0.12 * eyeHeightM;
        ledgeY = body.isGrounded() && !supported ? body.groundPoint().y() : Double.NaN;
    }

    private double heightAt(double x, double z) {
        return Double.isNaN(ledgeY) && course != null ? course.heightAt(x, z) : ledgeY;
    }
}
