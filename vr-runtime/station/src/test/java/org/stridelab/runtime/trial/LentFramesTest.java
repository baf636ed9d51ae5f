package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.input.TickSampler;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

/** The simulation fills the same frames again and again, which nobody who was given one to keep may notice. */
public class LentFramesTest {
    /** Records the stick as the trial's first frame has it. */
    public static final class Keeper implements Technique {
        private InputFrame first;

        public Keeper(Settings unused) {}

        @Override
        public void step(Tick tick) {
            first = first == null ? tick.input() : first;
            tick.record("first_push", first.axis(Channel.LEFT_STICK_Y));
        }
    }

    private static final Course COURSE = CourseFile.builtIn("practice");
    private static final String KEEPER = """
            {"technique": "keeper", "class": "org.example.Keeper", "description": "Keeps.", "instructions": "Push.",
             "gesture": "push-stick", "settings": [],
             "channels": [{"name": "first_push", "unit": "", "description": "The stick in the first tick."}]}""";

    private static InputFrame pushed(double forward) {
        InputSample sample = new InputSample();
        sample.setPose(Device.HEAD, new Vector3d(0, 1.6, 0), new Quaterniond());
        sample.setAxis(Channel.LEFT_STICK_Y, forward);
        sample.setExtra(ExtraInput.GAMEPAD_LEFT_Y, forward);
        TickSampler sampler = new TickSampler();
        sampler.offer(0, sample);
        return sampler.borrow();
    }

    private static Simulation simulation(Plugins installed, String... settings) {
        return new Simulation(
                COURSE,
                TrialSetup.of(installed.catalogue().resolve("test", List.of(settings)), COURSE.sha256(), 1),
                installed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tracked", "gamepad"})
    void aPlugInMayKeepAFrame(String hands) throws NoSuchMethodException {
        Plugins installed = new Plugins(
                Catalogue.builtIn().withPlugin("test", KEEPER.getBytes(StandardCharsets.UTF_8)),
                Map.of("keeper", new Plugins.Maker("", settings -> new Keeper((Settings) settings))));
        Simulation simulation = simulation(installed, "technique=keeper", "hands.input=" + hands);
        simulation.step(pushed(0.5));
        assertThat(simulation.step(pushed(1)).stored(Channel.COUNT)).isEqualTo(5000);
    }

    @Test
    void gamepadHandsLendFramesWithoutGarbage() {
        Simulation simulation = simulation(Plugins.builtIn());
        GamepadHands hands = new GamepadHands(simulation.view().settings());

        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        InputFrame pad = pushed(1);
        long bytes = 0;
        for (int tick = 0; tick < 400; tick++) {
            bytes = tick == 200 ? threads.getCurrentThreadAllocatedBytes() : bytes;
            hands.lendStep(
                    pad, simulation.view().body(), simulation.view().phases().workplace());
        }
        // Later releases of Java make small arrays in StrictMath.
        assertThat((threads.getCurrentThreadAllocatedBytes() - bytes) / 200).isLessThan(100);
        assertThat(hands.borrowInput().axis(Channel.LEFT_STICK_Y)).isEqualTo(1);
    }
}
