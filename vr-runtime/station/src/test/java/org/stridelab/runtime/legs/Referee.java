package org.stridelab.runtime.legs;

import static org.assertj.core.api.Assertions.fail;

import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Watches the joints that would be drawn, after each tick, for what must always hold. */
final class Referee {
    private final Rig rig;
    private final Walker walker;
    private final Ground ground;
    private final String subject;
    private final Vector3d[] landedAt;
    private final boolean[] planted;
    private final boolean[] justLanded;
    private int ticks;
    private int landings;

    Referee(Rig rig, Walker walker, Ground ground, String subject) {
        this.rig = rig;
        this.walker = walker;
        this.ground = ground;
        this.subject = subject;
        landedAt = Stream.generate(Vector3d::new).limit(rig.legs().size()).toArray(Vector3d[]::new);
        planted = new boolean[landedAt.length];
        justLanded = new boolean[landedAt.length];
    }

    void watch() {
        ticks++;
        require(walker.frame().isFinite(), "the body is not finite", 0);
        double size = walker.frame().getScale(new Vector3d()).x;
        for (int index = 0; index < planted.length; index++) {
            Foot limb = walker.limbs().get(index);
            Leg leg = rig.legs().get(index);
            require(Double.isFinite(limb.footYaw() + limb.footPitch()), "a foot's angle is not finite", 0);
            requireSmall(limb.hip().distance(limb.knee()) / size - leg.upperM(), 1e-6, "an upper segment stretched");
            requireSmall(limb.knee().distance(limb.ankle()) / size - leg.lowerM(), 1e-6, "a lower segment stretched");
            justLanded[index] = walker.limbs().get(index).state() == Foot.State.PLANTED && !planted[index];
            planted[index] = walker.limbs().get(index).state() == Foot.State.PLANTED;
            Vector3d sole = new Vector3d(limb.ankle()).sub(0, limb.ankleHeightM(), 0);
            if (justLanded[index]) {
                landings++;
                landedAt[index].set(sole);
                requireSmall(sole.y - ground.heightAt(sole.x, sole.z), 1e-4, "a foot landed off the surface");
            } else if (planted[index]) {
                requireSmall(sole.distance(landedAt[index]), 1e-6 * size, "a planted foot slid");
            }
        }
    }

    /** After a teleport, or a frame of many ticks, a planted foot may rightly be elsewhere. */
    void lookAway() {
        Arrays.fill(planted, false);
    }

    boolean hasJustLanded(int leg) {
        return justLanded[leg];
    }

    int landings() {
        return landings;
    }

    int feetDown() {
        int count = 0;
        for (boolean down : planted) {
            count += down ? 1 : 0;
        }
        return count;
    }

    private void requireSmall(double metres, double mostM, String problem) {
        require(Math.abs(metres) < mostM, problem, metres);
    }

    private void require(boolean holds, String problem, double metres) {
        if (!holds) {
            fail("%s, tick %d: %s (%s m)", subject, ticks, problem, metres);
        }
    }
}
