package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.runtime.display.MissedFrames;
import org.stridelab.runtime.input.MutablePose;

class DisplayTimingTest {
    private final Puppet puppet = new Puppet(Puppet.straight(""));

    private Vector3d shown() {
        return puppet.trial
                .rig()
                .poseAt(Math.round(puppet.nowS * 1e9) - Math.round(1e9 / puppet.displayHz), new MutablePose())
                .position();
    }

    @ParameterizedTest
    @ValueSource(doubles = {45, 72, 80, 90, 120, 144})
    void theRigMovesEvenlyAtAnyRate(double displayHz) {
        puppet.displayHz = displayHz;
        puppet.sprintTo(50);
        for (int frame = 0; frame < 100; frame++) {
            Vector3d before = shown();
            puppet.tick();
            assertThat(shown().distance(before) * displayHz)
                    .isCloseTo(puppet.body().speedMps(), within(0.25));
        }
        assertThat(puppet.trial.rig().leaps()).isZero();
    }

    @Test
    void aRespawnIsALeapAndIsNotInterpolated() {
        puppet.sprintTo(50);
        puppet.press(Channel.BUTTON_B);
        assertThat(puppet.trial.rig().leaps()).isOne();
        assertThat(shown().z).isCloseTo(-10.5, within(0.01));
    }

    @Test
    void lateFramesAreGatheredButStayInTheirStage() {
        int[] late = new int[3];
        puppet.displayHz = 45;
        puppet.sprint();
        puppet.tick();
        while (!puppet.trial.isOver()) {
            late[puppet.phases().stage()]++;
            puppet.trial.countLateFrames(1);
            puppet.tick();
        }
        List<TrialEvent> reports = puppet.events(EventTypes.LATE_FRAMES);
        assertThat(reports.stream().collect(Collectors.groupingBy(TrialEvent::stage, Collectors.summingInt(event ->
                        (int) event.value(EventTypes.COUNT)))))
                .isEqualTo(Map.of(0, late[0], 1, late[1], 2, late[2]));
        assertThat(reports.size()).isLessThan(IntStream.of(late).sum() / 10);
    }

    @Test
    void aRefreshWithoutAFrameIsCountedAndJitterIsNot() {
        MissedFrames pacing = new MissedFrames();
        assertThat(LongStream.of(500, 510, 523, 530, 550, 591)
                        .map(millis -> pacing.countBefore(millis * 1_000_000, 1e7)))
                .containsExactly(0L, 0L, 0L, 0L, 1L, 3L);
    }

    @Test
    void aStallIsAPauseAndNotAlsoLateFrames() {
        puppet.sprintTo(20);
        puppet.nowS += 5;
        puppet.trial.countLateFrames(449);
        puppet.pass(1);
        assertThat(puppet.events(EventTypes.PAUSE)).hasSize(1);
        assertThat(puppet.events(EventTypes.LATE_FRAMES)).isEmpty();
    }
}
