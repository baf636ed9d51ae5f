package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.task.Task;
import org.stridelab.runtime.task.Trial;

/** Tasks that the engine has never heard of, chained with a lap and run beside it. */
class PhasesTest {
    /** Ends after 3 m. */
    private record Stroll(Trial trial) implements Task {
        @Override
        public void step(InputFrame input) {
            if (trial.settings().flag("stroll.stumbles") && trial.distanceM() > 1) {
                throw new IllegalStateException("stumbled");
            }
            if (trial.distanceM() >= 3) {
                trial.complete();
            }
        }

        @Override
        public void report(Channels channels) {
            channels.record("strolled_m", trial.distanceM());
        }
    }

    /** Notes every second. */
    private static final class Metronome implements Task {
        private final Trial trial;
        private int ticks;

        Metronome(Trial trial) {
            this.trial = trial;
        }

        @Override
        public void step(InputFrame input) {
            if (++ticks % Ticks.PER_SECOND == 0) {
                trial.note("beat", "", Map.of());
            }
        }
    }

    private static final Course COURSE =
            Puppet.course("'road': [{'type': 'straight', 'lengthM': 40}], 'banners': [{'alongM': 10}, {'alongM': 20}]");
    private static final Plugins INSTALLED = new Plugins(
            Catalogue.builtIn()
                    .withPlugin(
                            "stroll",
                            json(
                                    "{'task': 'stroll', 'class': 'Stroll', 'description': 'd', 'instructions': 'i', 'channels': [{'name': 'strolled_m', 'description': 'd'}],"
                                            + " 'settings': [{'key': 'stroll.stumbles', 'type': 'flag', 'default': false, 'description': 'd'}]}"))
                    .withPlugin(
                            "metronome",
                            json(
                                    "{'task': 'metronome', 'side': true, 'class': 'Metronome', 'description': 'd', 'instructions': 'i'}")),
            Map.of(
                    "stroll",
                    new Plugins.Maker("a", trial -> new Stroll((Trial) trial)),
                    "metronome",
                    new Plugins.Maker("b", trial -> new Metronome((Trial) trial))));

    private final List<Chunk> stretches = new ArrayList<>();
    private final InputSample sample = new InputSample();
    private TrialSetup setup;
    private Simulation simulation;
    private LiveTrial trial;
    private int tick;

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    private static Phase phase(String task, Map<String, Object> settings) {
        return new Phase(task, "", new Settings(settings), Map.of());
    }

    private void begin(Phase... phases) {
        setup = new TrialSetup(
                INSTALLED.catalogue().resolve("test", List.of("technique=continuous", "continuous.speedMps=2")),
                COURSE.sha256(),
                1,
                List.of(phases),
                List.of(phase("metronome", Map.of())));
        simulation = new Simulation(COURSE, setup, INSTALLED);
        trial = new LiveTrial(simulation, stretches::add, unused -> {});
        sample.setPose(Device.HEAD, new Vector3d(0, 1.6, 0), new Quaterniond());
    }

    private void push(double forward, double seconds) {
        sample.setAxis(Channel.LEFT_STICK_Y, forward);
        for (int end = tick + Ticks.in(seconds); tick < end && !trial.isOver(); tick++) {
            trial.offer(Math.round(Ticks.seconds(tick) * 1e9), sample);
        }
    }

    private List<TrialEvent> events(String... types) {
        trial.flush();
        return stretches.stream()
                .flatMap(stretch -> stretch.events().stream())
                .filter(event -> List.of(types).contains(event.type()))
                .toList();
    }

    @Test
    void phasesFollowOneAnotherWithASideTaskBesideThemAndReplay() {
        begin(phase("stroll", Map.of()), phase("lap", Map.of()), phase("stroll", Map.of()));
        push(1, 1);
        push(0, 1);
        push(1, 60);

        assertThat(events("trial-begin", "phase-start", "stage-start", "stage-end", "phase-end", "trial-end"))
                .extracting(event -> (event.type() + " " + event.cause()).strip())
                .containsExactly(
                        "trial-begin",
                        "phase-start stroll",
                        "phase-end complete",
                        "phase-start lap",
                        "stage-start",
                        "stage-end",
                        "phase-end complete",
                        "phase-start stroll",
                        "phase-end complete",
                        "trial-end complete");
        List<TrialEvent> ends = events("phase-end");
        assertThat(ends.get(0).timeS()).isCloseTo(2.5, within(0.03));
        assertThat(ends).extracting(end -> end.value("stops")).containsExactly(1.0, 0.0, 0.0);
        assertThat(ends)
                .extracting(end -> Math.round(10 * end.value("distance_m")))
                .containsExactly(30L, 100L, 30L);
        assertThat(events("phase-start").get(1).z())
                .as("a lap begins at its course's start")
                .isEqualTo(-COURSE.startAlongM());
        assertThat(events("beat")).hasSize((int) ends.get(2).timeS());
        Recording recording = Puppet.recording(COURSE, setup, stretches);
        assertThat(recording.frames().get(Ticks.in(5)).stored(Channel.COUNT))
                .as("another phase's channel")
                .isEqualTo(Frame.UNSET);
        assertThat(Replay.of(
                        recording,
                        new Plugins(
                                INSTALLED.catalogue(),
                                Map.of(
                                        "stroll",
                                        new Plugins.Maker("", trial -> new Stroll((Trial) trial)),
                                        "metronome",
                                        new Plugins.Maker("", trial -> new Metronome((Trial) trial))))))
                .isEqualTo(new Replay(recording.frames(), recording.events()));
        assertThat(INSTALLED.factsFor(setup).values()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aPhaseHasItsOwnTimeLimitAndTheTrialEndsWithIt() {
        begin(phase("stroll", Map.of()), phase("stroll", Map.of("trial.timeLimitS", 1)), phase("lap", Map.of()));
        push(1, 60);

        assertThat(trial.outcome()).contains(Outcome.TIMED_OUT);
        assertThat(events("phase-end"))
                .hasSize(2)
                .last()
                .satisfies(end -> assertThat(end.timeS()).isCloseTo(2.5, within(0.03)));
    }

    @Test
    void aTaskThatThrowsStopsTheTrialWhichKeepsItsFrames() {
        begin(phase("stroll", Map.of("stroll.stumbles", true)), phase("lap", Map.of()));
        push(1, 60);

        assertThat(events("stop")).extracting(TrialEvent::cause).containsExactly(Simulation.PLUGIN_FAILED);
        assertThat(simulation.failure().orElseThrow()).contains("stroll", "stumbled");
        assertThat(Puppet.recording(COURSE, setup, stretches).frames()).hasSizeBetween(45, 48);
    }

    @Test
    void aStationWithoutATaskRefusesItsTrialByName() {
        begin(phase("stroll", Map.of()));

        assertThatThrownBy(() -> Plugins.builtIn().requireRunnable(COURSE, setup))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("stroll");
    }
}
