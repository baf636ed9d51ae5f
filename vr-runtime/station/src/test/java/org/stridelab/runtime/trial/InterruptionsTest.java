package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Pose;

class InterruptionsTest {
    private final Puppet puppet = new Puppet(Puppet.straight(", 'coins': [{'alongM': 30}, {'alongM': 150}]"));

    @Test
    void aPauseRunsNoTicksAndStepsTakenDuringItMoveNobody() {
        puppet.sprintTo(40);
        Vector3d before = puppet.feet();
        double clockS = puppet.phases().clockS();
        puppet.trial.pause("participant");
        puppet.trial.pause("headset-removed");
        puppet.head.add(1.5, 0, -2);
        puppet.pass(3);
        puppet.trial.resume("participant");
        puppet.pass(2);
        assertThat(puppet.phases().clockS()).isEqualTo(clockS);
        puppet.trial.resume("headset-removed");
        puppet.tick();
        assertThat(puppet.feet().distance(before)).isCloseTo(10.0 / 90, within(0.002));
        assertThat(puppet.events(EventTypes.PAUSE)).hasSize(1);
        assertThat(puppet.events(EventTypes.RESUME).get(0).value(EventTypes.PAUSED_S))
                .isCloseTo(5, within(0.02));
    }

    @Test
    void aShortStallIsCaughtUpAndALongOneIsAPause() {
        puppet.pass(1);
        puppet.nowS += 0.2;
        puppet.tick();
        assertThat(puppet.recording().frames()).hasSize(90 + 18 + 1);
        puppet.nowS += 2;
        puppet.tick();
        assertThat(puppet.recording().frames()).hasSize(90 + 18 + 2);
        assertThat(puppet.events(EventTypes.PAUSE))
                .extracting(TrialEvent::cause)
                .containsExactly("stall");
        assertThat(puppet.events(EventTypes.RESUME).get(0).value(EventTypes.PAUSED_S))
                .isCloseTo(2, within(0.02));
    }

    @Test
    void whatHappensInALongPauseAndAtTheEndIsHandedOverAtOnce() {
        puppet.pass(0.1);
        puppet.trial.pause("participant");
        IntStream.range(0, Chunk.MAX_EVENTS).forEach(i -> puppet.trial.reportLateFrames(1));
        puppet.trial.stop("participant");
        assertThat(puppet.stretches)
                .flatExtracting(Chunk::events)
                .hasSizeGreaterThan(Chunk.MAX_EVENTS)
                .last()
                .extracting(TrialEvent::type)
                .isEqualTo("trial-end");
    }

    @Test
    void aPressBetweenTwoTicksIsNotLost() {
        puppet.pass(1);
        puppet.nowS -= 0.005;
        puppet.press(Channel.BUTTON_A);
        assertThat(puppet.recording().frames()).as("no tick fell on the press").hasSize(90);
        puppet.pass(0.1);
        assertThat(puppet.events(EventTypes.JUMP)).hasSize(1);
    }

    @Test
    void recentringNeitherMovesNorTurnsTheParticipant() {
        puppet.pass(0.5);
        puppet.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        puppet.pass(0.5);
        Vector3d before = puppet.feet();
        puppet.trial.recentre();
        puppet.head.set(2, 1.6, 1);
        puppet.yaw = 2;
        puppet.nowS += 0.004;
        puppet.pass(1);
        assertThat(puppet.feet().distance(before)).isLessThan(1e-6);
        assertThat(puppet.body().gazeYaw()).isCloseTo(0, within(1e-6));
    }

    @Test
    void handsThatComeBackElsewhereAreNoSwing() {
        puppet.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        puppet.pass(0.5);
        puppet.handsTracked = false;
        puppet.rightHand = Pose.at(0.2, 1, -5.7, 0);
        puppet.pass(0.5);
        puppet.handsTracked = true;
        puppet.pass(1);
        assertThat(puppet.alongM()).isEqualTo(5);
        assertThat(puppet.events(EventTypes.TRACKING_LOST))
                .extracting(TrialEvent::cause)
                .containsExactly("left-hand", "right-hand");
        assertThat(puppet.events(EventTypes.TRACKING_REGAINED)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void trackingThatIsLostBetweenTwoTicksIsRecordedAndMovesNobody(int phase) {
        puppet.displayHz = 120;
        puppet.sample.setAxis(Channel.LEFT_TRIGGER, 1);
        IntStream.range(0, 40 + phase).forEach(i -> puppet.tick());
        puppet.handsTracked = false;
        puppet.tick();
        puppet.handsTracked = true;
        puppet.rightHand = Pose.at(0.2, 1, -5.7, 0);
        puppet.pass(1);
        assertThat(puppet.alongM()).isEqualTo(5);
        assertThat(puppet.events(EventTypes.TRACKING_LOST)).hasSize(2);
    }

    @Test
    void aPlanFromBeforeASettingExistedRunsWithItsDefault() {
        Course course = puppet.course;
        Simulation simulation =
                new Simulation(course, TrialSetup.of(Settings.NONE, course.sha256(), 1), Plugins.builtIn());
        assertThat(simulation.view().settings()).isEqualTo(Catalogue.builtIn().defaults());
    }

    @Property(seed = "1", tries = 40)
    void anyTrialReplaysFromItsStoredInputsBitForBit(@ForAll long seed) {
        Random random = new Random(seed);
        Puppet wild = new Puppet(CourseFile.builtIn(random.nextBoolean() ? "obstacle" : "parkour"));
        wild.sprintTo(15);
        wild.trial.pause("participant");
        for (int act = 0; act < 60; act++) {
            switch (random.nextInt(10)) {
                case 0 -> wild.trial.pause("participant");
                case 1 -> wild.trial.recentre();
                case 2 -> wild.nowS += random.nextDouble() * 0.5;
                case 3 -> wild.press(random.nextInt(4) == 0 ? Channel.BUTTON_B : Channel.BUTTON_A);
                case 4 -> wild.handsTracked = !wild.handsTracked;
                case 5 -> wild.trial.reportLateFrames(2);
                case 6 -> wild.head.add(random.nextGaussian() / 9, 0, random.nextGaussian() / 9);
                default -> wild.trial.resume("participant");
            }
            wild.yaw += random.nextGaussian() / 4;
            wild.pass(random.nextDouble());
        }
        wild.trial.stop("participant");
        Recording recording = wild.recording();
        Replay replay = Replay.of(recording);
        assertThat(replay.events()).isEqualTo(recording.events());
        assertThat(replay.frames()).isEqualTo(recording.frames());
        assertThat(replay.events()).extracting(TrialEvent::type).contains("pause", "resume", "trial-end");
        assertThat(replay.events()).extracting(TrialEvent::timeS).isSorted();
    }

    @Test
    void ticksAndPausesAddUpToTheTimeOfDayAfterManyPausesAndASleep() {
        puppet.displayHz = 144;
        puppet.pass(1);
        for (int pause = 0; pause < 50; pause++) {
            puppet.trial.pause("participant");
            puppet.pass(0.1);
            puppet.trial.resume("participant");
            puppet.pass(0.05);
        }
        puppet.trial.countSleep(3_600_000_000_000L);
        double lastSampleS = puppet.nowS;
        puppet.tick();

        double pausedS = puppet.events(EventTypes.RESUME).stream()
                .mapToDouble(TrialEvent::endedPauseS)
                .sum();
        assertThat(Ticks.seconds(puppet.recording().frames().size() - 1) + pausedS)
                .isCloseTo(3600 + lastSampleS, within(1e-4));
        assertThat(puppet.events(EventTypes.PAUSE))
                .hasSize(51)
                .last()
                .extracting(TrialEvent::cause)
                .isEqualTo("stall");
    }
}
