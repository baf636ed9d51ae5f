package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.Recording;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.trial.Replay;
import org.stridelab.server.Api;

/** Compares what a server holds with what stations recorded. */
final class Stored {
    private Stored() {}

    static List<Path> journals(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".journal")).toList();
        }
    }

    static Recording recording(Api api, Map<String, String> trial) {
        UUID attempt = UUID.fromString(trial.get("attempt_id"));
        return Recording.of(
                RecordStream.readAll(api.get("/attempts/" + attempt + "/recording")
                        .expect(200)
                        .bytes()),
                attempt);
    }

    /** Each journalled attempt is on the server with each of its frames and events once, and is verified from there. */
    static void assertEqualsJournals(Api api, String study, Path folder) throws IOException {
        Map<String, Recording> journalled = new HashMap<>();
        for (Path journal : journals(folder)) {
            List<SessionRecord> records = RecordStream.readAll(Files.readAllBytes(journal));
            for (SessionRecord record : records) {
                if (record instanceof TrialOpening opening) {
                    journalled.put(opening.attempt().toString(), Recording.of(records, opening.attempt()));
                }
            }
        }
        List<Map<String, String>> trials = api.rows(study, "trials", "simulated");
        assertThat(Api.columns(trials, "attempt_id"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(journalled.keySet());
        for (Map<String, String> trial : trials) {
            Recording stored = recording(api, trial);
            assertThat(stored.equals(journalled.get(trial.get("attempt_id"))))
                    .as("%s is as journalled", trial)
                    .isTrue();
            assertThat(trial.get("frames"))
                    .isEqualTo(String.valueOf(stored.frames().size()));
        }
        assertVerified(api, study, trials.size());
    }

    static void assertVerified(Api api, String study, int attempts) {
        Run run = Run.with(
                Map.of(Terminal.TOKEN, Api.TOKEN, TrustedServers.VARIABLE, keyOf(api)),
                "verify",
                "--server",
                api.address(),
                "--study",
                study);
        assertThat(run.out() + run.err()).contains(study + " is verified: " + attempts + " attempt");
        run.succeeded();
    }

    static void assertReplays(Recording stored) {
        Replay replay = Replay.of(stored);
        assertThat(replay.events()).isEqualTo(stored.events());
        assertThat(replay.frames().equals(stored.frames()))
                .as("the replay's frames are the stored ones")
                .isTrue();
    }

    /** Empty for a server that speaks plain HTTP. */
    private static String keyOf(Api api) {
        return api.certificate()
                .map(shown -> ServerKey.of(shown.getPublicKey().getEncoded()).fingerprint())
                .orElse("");
    }
}
