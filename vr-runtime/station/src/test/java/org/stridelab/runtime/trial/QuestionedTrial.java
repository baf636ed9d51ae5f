package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.study.StudyFile;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** A trial in the arena, whose questions the test answers. */
final class QuestionedTrial {
    final LiveTrial trial;
    final Step.Trial step;
    final Vector3d head = new Vector3d(0, 1.6, 0);

    private final World world;
    private final List<Chunk> stretches = new ArrayList<>();
    private final InputSample sample = new InputSample();
    private int frames;

    /** The members of a trial step, with single quotes. */
    QuestionedTrial(String members) {
        this(members, Plugins.builtIn());
    }

    QuestionedTrial(String members, Plugins installed) {
        String file = "{'format': 1, 'id': 's', 'world': 'arena', 'procedure': {'eachCondition': [{'type': 'trial', "
                + members + "}]}}";
        Study study = StudyFile.read("s", file.replace('\'', '"'), installed.catalogue());
        step = study.trials().findFirst().orElseThrow();
        world = study.worlds().get(step.setup().courseSha256());
        trial = new LiveTrial(new Simulation(world, step.setup(), installed), stretches::add, unused -> {});
    }

    /** By the clock on the wall, so in a pause too. */
    QuestionedTrial pass(double seconds) {
        for (int frame = 0; frame < Ticks.in(seconds); frame++) {
            offer();
        }
        return this;
    }

    QuestionedTrial untilAsked() {
        while (trial.question() == null) {
            assertThat(trial.isOver()).as("over with no question").isFalse();
            offer();
        }
        return this;
    }

    /** They choose after this long, and confirm at once. */
    QuestionedTrial answer(int answer, double afterS) {
        untilAsked().pass(afterS).trial.answer(answer, afterS);
        return this;
    }

    List<TrialEvent> events(String type) {
        return recording().events().stream()
                .filter(event -> event.type().equals(type))
                .toList();
    }

    List<Map<String, Double>> values(String type) {
        return events(type).stream().map(TrialEvent::values).toList();
    }

    Recording recording() {
        trial.flush();
        return Puppet.recording(world, step.setup(), stretches);
    }

    void assertReplays() {
        Replay again = Replay.of(recording());
        assertThat(again.events()).isEqualTo(recording().events());
        assertThat(again.frames().equals(recording().frames()))
                .as("the same frames")
                .isTrue();
    }

    private void offer() {
        sample.setPose(Device.HEAD, head, new Quaterniond());
        trial.offer(Math.round(frames++ * 1e9 / Ticks.PER_SECOND), sample);
    }
}
