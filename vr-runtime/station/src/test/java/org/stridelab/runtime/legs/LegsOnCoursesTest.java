package org.stridelab.runtime.legs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stridelab.runtime.legs.Samples.TICK_S;

import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPlace;
import org.stridelab.protocols.course.RoadPoint;

class LegsOnCoursesTest {
    private static final Course PARKOUR = CourseFile.builtIn("parkour");
    private static final Course OBSTACLE = CourseFile.builtIn("obstacle");

    /** Two turns over one another, with a gap, a long wall and a thin one. */
    private static final Course SPIRAL = Samples.course(
            "{ \"type\": \"straight\", \"lengthM\": 20 }, { \"type\": \"gap\", \"lengthM\": 3, \"riseM\": 1 }"
                    + ", { \"type\": \"bend\", \"turn\": \"left\", \"radiusM\": 10, \"angleDeg\": 180, \"riseM\": 6 }"
                            .repeat(4),
            """
            "walls": [ { "alongM": 40, "heightM": 2, "depthM": 18 }, { "alongM": 90, "heightM": 6, "depthM": 0.5 } ],""");

    /** A pacer, judged by a ground that is worked out from the road's own geometry. */
    private static final class Run {
        final Course course;
        final Pacer pacer;
        final Referee referee;
        double alongM;

        Run(Rig rig, Course course, double fromM) {
            this.course = course;
            alongM = fromM;
            pacer = new Pacer(rig, course, true);
            referee = new Referee(
                    rig, pacer.walker(), (x, z) -> surface(course, x, z, alongM), rig.name() + " on " + course.name());
            tick(0);
        }

        void tick(double speedMps) {
            alongM += speedMps * TICK_S;
            pacer.moveTo(alongM, TICK_S);
            referee.watch();
        }
    }

    private static double surface(Course course, double x, double z, double nearM) {
        RoadPlace place = course.road().locate(x, z, nearM, 8);
        RoadPiece piece = course.road().pieceAt(place.alongM());
        double roadY = course.road().pointAt(place.alongM()).y();
        for (Course.Wall wall : course.walls()) {
            if (place.alongM() >= wall.alongM() && place.alongM() <= wall.alongM() + wall.depthM()) {
                return roadY + wall.heightM();
            }
        }
        double outM = Math.abs(place.rightM()) - piece.widthM() / 2;
        return piece.gap() || outM > 0.3 ? Double.NaN : roadY + (outM > 0 ? course.kerbHeightM() : 0);
    }

    @Test
    void theGroundIsTheOwnStretchWithItsKerbsWallsAndGaps() {
        Random random = new Random(1);
        for (Course course : List.of(PARKOUR, OBSTACLE, SPIRAL)) {
            CourseGround ground = new CourseGround(course);
            double lengthM = course.road().lengthM();
            for (int sample = 0; sample < 2000; sample++) {
                double alongM = course.road().isLoop()
                        ? random.nextDouble(-lengthM, 2 * lengthM)
                        : random.nextDouble(1, lengthM - 1);
                double halfM = course.road().pieceAt(alongM).widthM() / 2 + 0.6;
                RoadPoint point = course.road().pointAt(alongM).toRight(random.nextDouble(-halfM, halfM));
                ground.keepNear(alongM + random.nextDouble(-5, 5));
                assertThat(ground.heightAt(point.x(), point.z()))
                        .as("%s at %s m", course.name(), alongM)
                        .isCloseTo(surface(course, point.x(), point.z(), alongM), within(1e-6));
            }
        }
    }

    @Test
    void everyRigRunsEveryCourseWithoutGoingThroughIt() {
        for (Course course : List.of(PARKOUR, OBSTACLE, SPIRAL)) {
            for (Rig rig : Samples.SHIPPED) {
                Run run = new Run(rig, course, 2);
                double endM = course.road().lengthM() + (course.road().isLoop() ? 20 : -3);
                double[] speedsMps = {5, 0, 30, 1.4, 10, 0.1, 20};
                for (int tick = 0; run.alongM < endM; tick++) {
                    run.tick(speedsMps[tick / 50 % speedsMps.length]);
                    assertThat(deepestM(run))
                            .as("%s on %s at %s m", rig.name(), course.name(), run.alongM)
                            .isLessThan(0.03);
                }
                assertThat(run.referee.landings())
                        .isGreaterThan((int) (endM / 8) * rig.legs().size());
            }
        }
    }

    @Test
    void thePacerLeapsGapsAndWallsAndRunsAlongALongWall() {
        for (double alongM : new double[] {39.5, 43, 46.5, 229, 231.5, 234}) {
            Run run = new Run(Samples.BIPED, OBSTACLE, alongM);
            assertThat(run.pacer.isLeaping()).isTrue();
            assertThat(run.referee.feetDown()).isZero();
        }
        Run onTop = new Run(Samples.BIPED, SPIRAL, 49);
        assertThat(onTop.referee.feetDown()).isEqualTo(2);
        assertThat(onTop.pacer.walker().limbs().get(0).ankle().y())
                .isCloseTo(SPIRAL.road().pointAt(49).y() + 2, within(0.1));
    }

    @Test
    void aLongBodyLiesAlongTheHillAndABipedLeansIntoIt() {
        Vector3d ahead = new Run(Samples.SHIPPED.get(1), PARKOUR, 350)
                .pacer
                .walker()
                .frame()
                .transformDirection(new Vector3d(0, 0, -1));
        assertThat(ahead.y).isCloseTo(Math.sin(Math.atan(0.2)), within(1e-3));
        new Run(Samples.BIPED, PARKOUR, 350).pacer.walker().frame().transformDirection(ahead.set(0, 0, -1));
        assertThat(ahead.y).isBetween(-0.15, -0.03);
    }

    @Test
    void aSlowComputerShowsTheSameLegs() {
        Pacer fast = new Pacer(Samples.BIPED, PARKOUR, true);
        Pacer slow = new Pacer(Samples.BIPED, PARKOUR, true);
        for (int tick = 0; tick <= 360; tick++) {
            double alongM = 570 + 6 * tick * TICK_S;
            fast.moveTo(alongM, TICK_S);
            if (tick % 18 == 0) {
                slow.moveTo(alongM % PARKOUR.road().lengthM(), 18 * TICK_S);
                slow.moveTo(alongM, 0);
            }
        }
        assertThat(slow.walker()
                        .limbs()
                        .get(0)
                        .knee()
                        .distance(fast.walker().limbs().get(0).knee()))
                .isLessThan(1e-3);
    }

    /** Of the soles, under the surface. */
    private static double deepestM(Run run) {
        double deepestM = 0;
        for (Foot limb : run.pacer.walker().limbs()) {
            Vector3dc ankle = limb.ankle();
            double depthM = surface(run.course, ankle.x(), ankle.z(), run.alongM) - ankle.y() + limb.ankleHeightM();
            deepestM = depthM > deepestM ? depthM : deepestM;
        }
        return deepestM;
    }
}
