package org.stridelab.runtime.legs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class GaitTest {
    private static Gait gait(int groups, double strideM, double speedMps) {
        Gait gait = new Gait(groups, 0.85);
        gait.pace(strideM, speedMps);
        return gait;
    }

    @Test
    void aRunHasATenthOfASecondOfFlight() {
        Gait run = gait(2, 0.9, 3);
        assertThat(run.stanceS()).isCloseTo(0.3, within(1e-9));
        assertThat(run.swingS()).isCloseTo(0.5, within(1e-9));
        assertThat(run.periodS()).isCloseTo(0.8, within(1e-9));
    }

    @Test
    void aWalkStandsForSixTenthsOfASecondInEach() {
        Gait walk = gait(2, 0.84, 1.4);
        assertThat(walk.stanceS()).isCloseTo(0.6, within(1e-9));
        assertThat(walk.periodS()).isCloseTo(1, within(1e-9));
    }

    @Test
    void swingsAndPeriodsAreBoundedAtEverySpeed() {
        for (int groups = 1; groups <= 8; groups++) {
            for (double speedMps : new double[] {0, 1e-9, 0.1, 1, 2.2, 5, 30, 1000}) {
                Gait gait = gait(groups, 0.2, speedMps);
                assertThat(gait.swingS()).isGreaterThanOrEqualTo(0.1);
                assertThat(gait.periodS()).isLessThan(1.2);
            }
        }
    }

    @Test
    void aWalkLiftsOneGroupAtATime() {
        for (int groups = 2; groups <= 8; groups++) {
            Gait walk = gait(groups, 0.8, 0.5);
            assertThat(walk.swingS()).isLessThan(walk.periodS() / groups);
        }
    }

    @Test
    void aFootPeaksAtItsStepHeightAThirdOfTheWayThrough() {
        assertThat(Curves.rise(1.0 / 3)).isCloseTo(1, within(1e-12));
        assertThat(Math.max(Curves.rise(0.32), Curves.rise(0.35))).isLessThan(1);
        assertThat(Math.abs(Curves.rise(0)) + Math.abs(Curves.rise(1))).isZero();
    }
}
