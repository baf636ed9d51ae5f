package org.stridelab.runtime.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.BlockTypeface;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.Plugins;

class ReplayScenesTest {
    private final List<ChunkRecord> chunks = new ArrayList<>();
    private final Scene scene = new Scene();
    private final Recording recording;
    private final List<Frame> frames;

    ReplayScenesTest() throws IOException {
        try (InputStream in = ReplayScenesTest.class.getResourceAsStream("/simulated-v1.recording")) {
            List<SessionRecord> records = RecordStream.readAll(in.readAllBytes());
            records.stream().filter(ChunkRecord.class::isInstance).forEach(record -> chunks.add((ChunkRecord) record));
            recording = Recording.of(records, chunks.get(0).attempt());
            frames = recording.frames();
        }
    }

    private ReplayScenes scenesOf(TrialOpening opening) {
        return new ReplayScenes(
                "SIM01 (simulated)",
                recording.plan(),
                opening,
                chunks,
                Plugins.builtIn(),
                Rigs.builtIn(),
                new BlockTypeface());
    }

    private Matrix4f eyeAfter(ReplayScenes scenes, double elapsedS) {
        Matrix4f eye = new Matrix4f();
        do {
            scenes.fill(elapsedS, 1.3f, 0.77f, scene, eye);
        } while (scenes.isSeeking());
        return new Matrix4f(scene.rig()).mul(eye);
    }

    private Matrix4f recordedHead(int tick) {
        return pose(frames.get(tick), Channel.RIG_X_M).mul(pose(frames.get(tick), Channel.HEAD_X_M));
    }

    private static Matrix4f pose(Frame frame, Channel x) {
        float[] part = new float[7];
        for (int i = 0; i < part.length; i++) {
            part[i] = (float) Frame.quantity(frame.stored(x.index() + i));
        }
        return new Matrix4f()
                .translationRotate(
                        part[0], part[1], part[2], new Quaternionf(part[3], part[4], part[5], part[6]).normalize());
    }

    private List<String> words() {
        return IntStream.range(0, scene.itemCount())
                .mapToObj(index -> scene.item(index).picture())
                .filter(Objects::nonNull)
                .map(picture -> picture.words())
                .toList();
    }

    @Test
    void theEyeIsWhereTheHeadWasRecordedHoweverTheTimeIsReached() {
        ReplayScenes scenes = scenesOf(recording.opening());
        PlaybackControls controls = scenes.transport();
        for (int tick : new int[] {frames.size() - 1, 0, 500, 300}) {
            controls.seek(Ticks.seconds(tick));
            assertThat(eyeAfter(scenes, 0.1).equals(recordedHead(tick), 0.002f))
                    .as("tick %d", tick)
                    .isTrue();
            assertThat(scene.darkness()).isZero();
        }
        assertThat(words()).contains("SIM01 (simulated)", "Paused · 1×");

        controls.changeRate(1);
        controls.togglePause();
        assertThat(eyeAfter(scenes, 0.1).equals(recordedHead(318), 0.002f)).isTrue();
        assertThat(scenes.firstDifference()).isEmpty();

        scenes.follow(true);
        Vector3f camera = recordedHead(318)
                .invertAffine()
                .transformPosition(eyeAfter(scenes, 0).getTranslation(new Vector3f()));
        assertThat(camera.z).as("behind the head").isBetween(1.5f, 3f);
    }

    @Test
    void itSaysWhereTheInputsNoLongerGiveTheRecording() {
        TrialOpening run = recording.opening();
        Settings slower = run.setup().settings().with(new Settings(Map.of("arm-swing.maxSpeedMps", 1)));
        ReplayScenes scenes = scenesOf(new TrialOpening(
                run.attempt(),
                run.station(),
                run.step(),
                run.startedAt(),
                null,
                run.inputSource(),
                run.simulationVersion(),
                TrialSetup.of(slower, run.setup().courseSha256(), run.setup().seed()),
                run.channels(),
                run.equipment()));
        scenes.transport().seek(5);
        eyeAfter(scenes, 0);
        assertThat(scenes.firstDifference()).isPresent();
    }
}
