package org.stridelab.runtime.openxr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_FOCUSED;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_READY;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_STOPPING;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_VISIBLE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.display.HeadLeaps;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.display.Trackpad;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** What Monado cannot be made to do. */
class RuntimeQuirksTest {
    private final LifeCycle life = new LifeCycle();

    @Test
    void aMenuAndARemovedHeadsetAreToldApart() {
        life.enter(XR_SESSION_STATE_FOCUSED);
        assertThat(life.absence(true)).isNull();
        life.enter(XR_SESSION_STATE_VISIBLE);
        assertThat(life.absence(true)).isEqualTo("focus-lost");
        life.enter(XR_SESSION_STATE_FOCUSED);
        life.notePresence(false);
        assertThat(life.absence(true)).isEqualTo("headset-removed");
    }

    @Test
    void aSessionThatIsStoppedCanBeginAgain() {
        life.enter(XR_SESSION_STATE_READY);
        life.enter(XR_SESSION_STATE_STOPPING);
        assertThat(List.of(life.isRunning(), life.takeStop(), life.takeStop(), life.isRunning()))
                .containsExactly(true, true, false, false);
        life.enter(XR_SESSION_STATE_READY);
        assertThat(life.isRunning()).isTrue();
    }

    @Test
    void recentringTakesEffectAtItsOwnTime() {
        life.expectRecentring(100);
        life.expectRecentring(102);
        assertThat(List.of(
                        life.takeRecentring(99),
                        life.takeRecentring(100),
                        life.takeRecentring(101),
                        life.takeRecentring(105)))
                .containsExactly(false, true, false, true);
    }

    @Test
    void absurdDisplayTimesDoNotDisturbTheClock() {
        AtomicLong computer = new AtomicLong();
        FrameClock clock = new FrameClock(computer::get);
        for (long time : new long[] {
            7_000_000_000L,
            7_011_000_000L,
            59_000_000_000_000_000L,
            7_033_000_000L,
            -5_000_000_000L,
            Long.MIN_VALUE,
            7_066_000_000L
        }) {
            computer.addAndGet(11_000_000);
            assertThat(clock.at(time)).isEqualTo(computer.get());
        }
    }

    @ParameterizedTest
    @CsvSource({"0.04, 8, false", "0.4, 0, true", "0, 40, true"})
    void aHeadThatMovesAsNoHeadCanWasRecentred(float stepM, double turnDeg, boolean leapt) {
        HeadLeaps leaps = new HeadLeaps();
        Tracking tracking = new Tracking();
        tracking.setPose(Device.HEAD, new Vector3f(0, 1.6f, 0), new Quaternionf(), true);
        leaps.remember(tracking);
        tracking.begin(11_000_000, 0, null);
        tracking.setPose(
                Device.HEAD,
                new Vector3f(stepM, 1.6f, 0),
                new Quaternionf().rotationY((float) Math.toRadians(turnDeg)),
                true);
        assertThat(leaps.hasLeapt(tracking)).isEqualTo(leapt);
    }

    @Test
    void aVivesPadIsItsStickOrItsJumpButtonAndNeverBoth() {
        Trackpad pad = new Trackpad(Device.RIGHT_HAND);
        InputSample sample = new InputSample();
        List<String> seen = new ArrayList<>();
        for (double[] thumb : new double[][] {{0.9, 0}, {0.9, 1}, {0.2, 1}, {0.2, 0}, {0.2, 1}, {0.9, 1}}) {
            sample.setAxis(Channel.RIGHT_STICK_Y, thumb[0]);
            sample.setButton(Channel.BUTTON_A, thumb[1] == 1);
            pad.separate(sample);
            seen.add(sample.axis(Channel.RIGHT_STICK_Y) + " " + sample.isDown(Channel.BUTTON_A));
        }
        assertThat(seen).containsExactly("0.0 false", "0.9 false", "0.2 false", "0.0 false", "0.0 true", "0.0 true");
        assertThat(Profile.ALL)
                .filteredOn(Profile::jumpsWithItsStick)
                .extracting(Profile::name)
                .containsExactly("Vive");
    }

    @Test
    void anIndexsGripClosesAtASqueezeAndOpensOnlyWhenItIsLetGo() {
        ForceGrip grip = new ForceGrip();
        assertThat(Stream.of(0.1f, 0.39f, 0.4f, 0.11f, 0.1f, 0.3f).map(grip::amount))
                .containsExactly(0.1f, 0.39f, 1f, 1f, 0.1f, 0.3f);
    }

    @ParameterizedTest
    @CsvSource({"14, 31, true", "14, 39, true", "14, 40, false", "15, 0, false"})
    void anOldCppLibraryIsFound(int major, int minor, boolean old, @TempDir Path folder) throws IOException {
        Path library = folder.resolve("msvcp140.dll");
        assertThat(CppLibrary.fault(library)).isEmpty();
        ByteBuffer bytes = ByteBuffer.allocate(1001).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(
                library,
                bytes.putInt(8, 0xFEEF04BD)
                        .putInt(600, 0xFEEF04BD)
                        .putInt(608, major << 16 | minor)
                        .array());
        assertThat(CppLibrary.fault(library).orElse("").contains("version " + major + "." + minor))
                .isEqualTo(old);
    }
}
