package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** What the first release stored must go on meaning the same. The recording is a simulated lap, and is never remade. */
class CompatibilityTest {
    private final List<SessionRecord> records =
            RecordStream.readAll(Bundled.bytes(CompatibilityTest.class, "/simulated-v1.recording"));
    private final Recording recording = Recording.of(records, ((TrialOpening) records.get(1)).attempt());

    @Test
    void aRecordingOfTheFirstReleaseOpensAndReplays() {
        assertThat(recording.events())
                .extracting(TrialEvent::type)
                .contains("coin", "jump", "respawn", "pause", "docking-done", "trial-end");
        Replay replay = Replay.of(recording);
        assertThat(replay.events()).isEqualTo(recording.events());
        assertThat(replay.frames().equals(recording.frames()))
                .as("the frames are the recorded ones")
                .isTrue();
    }

    @Test
    void theDefaultsThatStoredStudiesRelyOnHaveNotChanged() {
        Settings now = Catalogue.builtIn().resolve("the recorded study", List.of("docking.count=1"));
        assertThat(now.values())
                .containsAllEntriesOf(recording.opening().setup().settings().values());
        assertThat(Catalogue.builtIn().defaults().integer("docking.count")).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({
        "parkour, 85feeb63baa2a896ddbe542bfc2f4116310159aaf8fa740041083b43606dafa0",
        "practice, 695a5b2d2dd7643c63551f3e173f99b11ebea3f9f4f503edb4ed1f3849d05324",
        "obstacle, f3fee7b322184232dbf4c154fec8f2d0fabe1eb3dfc3ad731ff74f4b7d6f2a1a"
    })
    void theBuiltInCoursesHaveNotChanged(String name, String sha256) {
        assertThat(CourseFile.builtIn(name).sha256()).isEqualTo(sha256);
    }
}
