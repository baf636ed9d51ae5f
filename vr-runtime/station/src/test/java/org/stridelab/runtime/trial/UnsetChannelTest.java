package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

public class UnsetChannelTest {
    /** Sets nothing, then 0.5, nothing, NaN and 0. */
    public static final class Late implements Technique {
        private int ticks;

        public Late(Settings unused) {}

        @Override
        public void step(Tick tick) {
            Double value = Map.of(1, 0.5, 3, Double.NaN, 4, 0.0).get(ticks++);
            if (value != null) {
                tick.record("effort", value);
            }
        }
    }

    private static final String LATE = """
            {"technique": "late", "class": "org.example.Late", "description": "Waits.", "instructions": "Wait.", "gesture": "push-stick",
             "settings": [], "channels": [{"name": "effort", "description": "Effort."}]}""";

    @Test
    void aChannelIsUnsetUntilItHasANumberAndAFirstVersionRecordingReplaysWithItsZeros() throws NoSuchMethodException {
        Plugins installed = new Plugins(
                Catalogue.builtIn().withPlugin("test", LATE.getBytes(StandardCharsets.UTF_8)),
                Map.of("late", new Plugins.Maker("not recorded", settings -> new Late((Settings) settings))));
        Course course = CourseFile.builtIn("practice");
        TrialSetup setup =
                TrialSetup.of(installed.catalogue().resolve("test", List.of("technique=late")), course.sha256(), 1);
        List<Chunk> stretches = new ArrayList<>();
        LiveTrial trial = new LiveTrial(new Simulation(course, setup, installed), stretches::add, unused -> {});
        IntStream.range(0, 5).forEach(tick -> trial.offer(Math.round(Ticks.seconds(tick) * 1e9), new InputSample()));
        trial.flush();
        Recording now = Puppet.recording(course, setup, stretches);
        UUID id = now.opening().attempt();
        Recording old = new Recording(
                now.plan(),
                new TrialOpening(id, id, 0, Instant.EPOCH, null, "simulated", 1, setup, List.of(), Map.of()),
                now.chunks());

        assertThat(now.frames())
                .extracting(frame -> frame.stored(Channel.COUNT))
                .containsExactly(Frame.UNSET, 5000, 5000, Frame.UNSET, 0);
        assertThat(Replay.of(now, installed).frames()).isEqualTo(now.frames());
        assertThat(Replay.of(old, installed).frames())
                .extracting(frame -> frame.stored(Channel.COUNT))
                .containsExactly(0, 5000, 5000, 5000, 0);
    }
}
