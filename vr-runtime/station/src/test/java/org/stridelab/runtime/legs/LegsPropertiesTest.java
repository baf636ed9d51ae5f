package org.stridelab.runtime.legs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stridelab.runtime.legs.Samples.TICK_S;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What must hold for any rig on any ground. A failure names its seed. */
class LegsPropertiesTest {
    private static final List<Rig> RIGS = IntStream.range(0, 40)
            .mapToObj(seed -> seed < Samples.SHIPPED.size() ? Samples.SHIPPED.get(seed) : Samples.rig(random(seed)))
            .toList();
    private static final Ground FLAT = (x, z) -> 0;

    /** A body that is moved about under a referee's eye. */
    private static final class Outing {
        final Rig rig;
        final Ground ground;
        final Walker walker;
        final Referee referee;
        final Vector3d place = new Vector3d();
        final Vector3d velocity = new Vector3d();
        double yaw;
        double turnRadps;
        double aboveM;
        double floorY;

        Outing(int seed, Ground ground, boolean dynamicAdjustment) {
            rig = RIGS.get(seed);
            this.ground = ground;
            walker = new Walker(rig, ground, dynamicAdjustment);
            referee = new Referee(rig, walker, ground, "seed " + seed);
            go(1);
        }

        void go(int ticks) {
            for (int tick = 0; tick < ticks; tick++) {
                frame(TICK_S);
            }
        }

        void frame(double elapsedS) {
            place.fma(elapsedS, velocity);
            yaw += turnRadps * elapsedS;
            double height = ground.heightAt(place.x, place.z);
            floorY = Double.isNaN(height) ? floorY : height;
            place.y = floorY + aboveM;
            if (elapsedS > TICK_S || walker.isTeleport(place, elapsedS)) {
                referee.lookAway();
            }
            walker.follow(place, yaw, aboveM == 0, elapsedS);
            referee.watch();
        }

        /** Speeds are in those at which the rig begins to run. */
        void swerve(Random random, double fastest) {
            double speedMps = random.nextDouble(fastest) * Math.sqrt(9.81 * rig.hipHeightM());
            velocity.set(speedMps, 0, 0).rotateY(random.nextDouble(2 * Math.PI));
        }

        /** From the place that will be under the hip in mid-stance, if the body keeps its velocity. */
        double errorM(int leg) {
            Vector3d ideal =
                    new Vector3d(rig.legs().get(leg).rest()).rotateY(yaw).add(place);
            ideal.fma(walker.gait().stanceS() / 2, velocity)
                    .sub(walker.limbs().get(leg).ankle());
            return Math.hypot(ideal.x, ideal.z);
        }
    }

    /** Neighbouring seeds would begin with nearly the same number. */
    private static Random random(int seed) {
        return new Random(new Random(seed).nextLong());
    }

    @Test
    void feetLandOnTheSurfaceAndStayThereAndSegmentsKeepTheirLengths() {
        for (int seed = 0; seed < RIGS.size(); seed++) {
            Random random = random(seed);
            Outing outing = new Outing(seed, Samples.ground(random, RIGS.get(seed), true), seed % 3 != 0);
            for (int change = 0; change < 20; change++) {
                outing.swerve(random, change % 4 == 0 ? 5 : 1);
                outing.turnRadps = random.nextDouble(-3, 3);
                outing.go(random.nextInt(5, 70));
            }
            assertThat(outing.referee.landings())
                    .as("seed %d", seed)
                    .isGreaterThan(5 * outing.rig.legs().size());
        }
    }

    @Test
    void jumpsTeleportsPausesAndStallsLeaveNoNaNAndNoLastingHarm() {
        for (int seed = 0; seed < RIGS.size(); seed++) {
            Random random = random(seed);
            Outing outing = new Outing(seed, Samples.ground(random, RIGS.get(seed), false), random.nextBoolean());
            for (int upset = 0; upset < 20; upset++) {
                outing.swerve(random, random.nextBoolean() ? 15 : 1e-12);
                outing.aboveM = random.nextInt(3) == 0 ? random.nextDouble(3) : 0;
                outing.place.x += random.nextInt(4) == 0 ? Math.pow(10, random.nextDouble(-1, 3)) : 0;
                outing.yaw += random.nextInt(4) == 0 ? Math.PI : 0;
                outing.frame(random.nextBoolean() ? 0 : 0.25);
                outing.go(random.nextInt(20));
            }
            outing.aboveM = 0;
            assertSettles(outing, seed);
        }
    }

    @Test
    void aLegPointsAtATargetThatItCannotReach() {
        for (Rig rig : RIGS) {
            Leg leg = rig.legs().get(0);
            TwoLinks links = new TwoLinks(leg);
            for (double times : new double[] {0, 1e-12, -1, 1e6}) {
                links.reach(
                        new Matrix4d(), 1, leg.hipToRestingAnkle().mul(times).add(leg.hip()));
                assertThat(links.knee().distance(links.hip())).isCloseTo(leg.upperM(), within(1e-9));
                assertThat(links.knee().distance(links.ankle())).isCloseTo(leg.lowerM(), within(1e-9));
            }
            Vector3d straight = leg.hipToRestingAnkle().normalize(leg.reachM()).add(leg.hip());
            assertThat(links.ankle().distance(straight)).isLessThan(1e-9);
            assertThat(links.knee()
                            .sub(straight, new Vector3d())
                            .cross(leg.hipToRestingAnkle())
                            .dot(leg.knee().cross(leg.hipToRestingAnkle(), new Vector3d())))
                    .as("the knee bends its own way")
                    .isPositive();
        }
    }

    @Test
    void dynamicAdjustmentLowersTheLandingError() {
        DoubleSummaryStatistics with = new DoubleSummaryStatistics();
        DoubleSummaryStatistics without = new DoubleSummaryStatistics();
        for (int seed = 0; seed < RIGS.size(); seed++) {
            double adjustedM = meanLandingErrorM(seed, true);
            double fixedM = meanLandingErrorM(seed, false);
            assertThat(adjustedM).as("seed %d", seed).isLessThan(fixedM);
            with.accept(adjustedM);
            without.accept(fixedM);
        }
        assertThat(with.getAverage()).isLessThan(0.4 * without.getAverage());
    }

    @Test
    void aNewAimDoesNotBreakAFootsPath() {
        for (int ticksIntoWalk = 90; ticksIntoWalk < 180; ticksIntoWalk += 3) {
            Outing outing = new Outing(0, FLAT, true);
            outing.velocity.set(0, 0, -1.4);
            outing.go(ticksIntoWalk);
            outing.velocity.set(1, 0, 0);
            for (int tick = 0; tick < 45; tick++) {
                Vector3d before = new Vector3d(outing.walker.limbs().get(0).ankle());
                outing.go(1);
                assertThat(outing.walker.limbs().get(0).ankle().distance(before))
                        .isLessThan(0.1);
            }
        }
    }

    @Test
    void turningOnTheSpotTakesSteps() {
        for (int seed = 0; seed < RIGS.size(); seed++) {
            Outing outing = new Outing(seed, FLAT, true);
            int legs = outing.rig.legs().size();
            outing.go(30);
            assertThat(outing.referee.landings()).isEqualTo(legs);
            outing.turnRadps = 1.5;
            outing.go(135);
            assertSettles(outing, seed);
            for (Foot limb : outing.walker.limbs()) {
                assertThat(limb.footYaw()).as("seed %d", seed).isCloseTo(outing.yaw, within(0.5));
            }
        }
    }

    @Test
    void groupsStepTogetherAndInTurnAndAWalkNeverFlies() {
        for (int seed = 0; seed < Samples.SHIPPED.size(); seed++) {
            Outing outing = new Outing(seed, FLAT, true);
            outing.velocity.set(0, 0, -1);
            outing.go(180);
            List<Leg> legs = outing.rig.legs();
            int landed = outing.referee.landings();
            for (int tick = 0; tick < 900; tick++) {
                outing.go(1);
                List<Integer> lifted = IntStream.range(0, legs.size())
                        .filter(leg -> outing.walker.limbs().get(leg).state() != Foot.State.PLANTED)
                        .mapToObj(leg -> legs.get(leg).group())
                        .toList();
                long ofGroup = legs.stream()
                        .filter(leg -> !lifted.isEmpty() && leg.group() == lifted.get(0))
                        .count();
                assertThat(lifted.stream().distinct().count()).isLessThan(2);
                assertThat((long) lifted.size()).isEqualTo(ofGroup);
            }
            assertThat((outing.referee.landings() - landed) / (double) legs.size())
                    .isCloseTo(10 / outing.walker.gait().periodS(), within(1.0));
        }
    }

    private static void assertSettles(Outing outing, int seed) {
        outing.velocity.zero();
        outing.turnRadps = 0;
        outing.go(300);
        int landings = outing.referee.landings();
        outing.go(100);
        assertThat(outing.referee.landings()).as("seed %d", seed).isEqualTo(landings);
        assertThat(outing.referee.feetDown())
                .as("seed %d", seed)
                .isEqualTo(outing.rig.legs().size());
    }

    private static double meanLandingErrorM(int seed, boolean dynamicAdjustment) {
        Random random = random(seed);
        Outing outing = new Outing(seed, Samples.ground(random, RIGS.get(seed), false), dynamicAdjustment);
        DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
        for (int tick = 0; tick < 900; tick++) {
            if (tick % 37 == 0) {
                outing.swerve(random, 1.2);
            }
            outing.go(1);
            for (int leg = 0; leg < outing.rig.legs().size(); leg++) {
                if (outing.referee.hasJustLanded(leg)) {
                    errors.accept(outing.errorM(leg));
                }
            }
        }
        return errors.getAverage();
    }
}
