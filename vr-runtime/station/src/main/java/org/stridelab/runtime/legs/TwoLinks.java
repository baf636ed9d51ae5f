package org.stridelab.runtime.legs;

import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Inverse kinematics for one leg. */
final class TwoLinks {
    private final Leg leg;
    private final Vector3dc restingLine;
    private final Vector3dc restingBend;
    private final Vector3d hip = new Vector3d();
    private final Vector3d knee = new Vector3d();
    private final Vector3d ankle = new Vector3d();
    private final Vector3d line = new Vector3d();
    private final Vector3d from = new Vector3d();
    private final Vector3d bend = new Vector3d();

    TwoLinks(Leg leg) {
        this.leg = leg;
        restingLine = leg.hipToRestingAnkle().normalize();
        restingBend = new Vector3d(leg.knee())
                .fma(-leg.knee().dot(restingLine), restingLine)
                .normalize();
    }

    /** Brings the ankle as near to the target as it gets. {@code frame} takes the rig to the world, at this size. */
    void reach(Matrix4dc frame, double size, Vector3dc target) {
        frame.transformPosition(leg.hip(), hip);
        frame.transformDirection(restingLine, from).normalize();
        frame.transformDirection(restingBend, bend).normalize();
        double wantedM = target.sub(hip, line).length();
        if (wantedM > 1e-9) {
            line.div(wantedM);
        } else {
            line.set(from);
        }
        // The bend turns with the leg. A fixed direction would flip the knee whenever the leg pointed along it.
        double alike = 1 + from.dot(line);
        if (alike > 1e-6) {
            bend.fma(-bend.dot(line) / alike, from.add(line));
        }
        bend.fma(-bend.dot(line), line).normalize();
        double apartM = Curves.clamp(wantedM / size, leg.foldedM(), leg.reachM());
        double upperSquared = leg.upperM() * leg.upperM();
        double alongM = (apartM * apartM + upperSquared - leg.lowerM() * leg.lowerM()) / (2 * apartM);
        double outM = Math.sqrt(Math.max(0, upperSquared - alongM * alongM));
        knee.set(hip).fma(size * alongM, line).fma(size * outM, bend);
        ankle.set(hip).fma(size * apartM, line);
    }

    Vector3dc hip() {
        return hip;
    }

    Vector3dc knee() {
        return knee;
    }

    Vector3dc ankle() {
        return ankle;
    }
}
