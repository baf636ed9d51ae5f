package org.stridelab.runtime.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class MutablePoseTest {
    private final Random chance = new Random(3);

    private Vector3d anyPoint() {
        return new Vector3d(chance.nextGaussian(), chance.nextGaussian(), chance.nextGaussian());
    }

    private Pose anyPose() {
        return new Pose(anyPoint(), Rotations.about(anyPoint(), chance.nextDouble(-7, 7)));
    }

    private static MutablePose copy(Pose pose) {
        return new MutablePose().set(pose);
    }

    /** Stored trials were run with Pose's sums. */
    @Test
    void itRoundsExactlyAsAPoseDoes() {
        for (int i = 0; i < 500; i++) {
            Pose one = anyPose();
            Pose other = anyPose();
            Vector3d point = anyPoint();
            double share = chance.nextDouble();
            assertThat(copy(other).carryBy(copy(one)).toPose()).isEqualTo(one.times(other));
            assertThat(copy(one).invert().toPose()).isEqualTo(one.inverse());
            assertThat(copy(one).moveToward(copy(other), share).toPose()).isEqualTo(one.toward(other, share));
            assertThat(copy(one).transform(new Vector3d(point))).isEqualTo(one.transform(point));
        }
    }
}
