package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;

@Timeout(400)
class KillIT {
    private static final Map<String, String> TOKEN = Map.of(Terminal.TOKEN, Api.TOKEN);

    @TempDir
    private Path folder;

    private Program server;
    private Api api;

    private void startServer() throws Exception {
        server = new Program(
                folder,
                TOKEN,
                "serve",
                "--port",
                api == null ? 0 : api.address().getPort(),
                "--data",
                "server data");
        api = new Api(URI.create(server.awaitLine("Console:")));
    }

    @AfterEach
    void killServer() {
        server.kill();
    }

    private Program simulate(String study, int participants, int speed) throws IOException {
        return new Program(
                folder,
                TOKEN,
                "simulate",
                "--server",
                api.address(),
                "--study",
                study,
                "--participants",
                participants,
                "--speed",
                speed,
                "--data",
                "station");
    }

    private List<String> trials(String study, String... columns) {
        return Api.columns(api.rows(study, "trials", "simulated"), columns);
    }

    private int storedFrames(String study) {
        return trials(study, "frames").stream().mapToInt(Integer::parseInt).sum();
    }

    @Test
    void killingTheServerDuringSimulateLosesAndDoublesNothing() throws Exception {
        startServer();
        String study = api.createStudy(Api.conditions(2));
        try (Program simulate = simulate(study, 6, 200)) {
            for (int kill = 0; kill < 2; kill++) {
                int before = storedFrames(study);
                Api.await("more has arrived", () -> storedFrames(study) > before + 40_000);
                server.kill();
                assertThat(simulate.isRunning())
                        .as("simulate was at work when the server died")
                        .isTrue();
                startServer();
            }
            simulate.awaitStatus(0);
            assertThat(simulate.err()).contains("is not available", "The server is back.");
        }
        // What was acknowledged a moment ago must survive too.
        server.kill();
        startServer();

        assertThat(Api.columns(api.rows(study, "participants", "simulated"), "status"))
                .hasSize(6)
                .containsOnly("finished");
        assertThat(trials(study, "attempt", "status", "counted")).hasSize(12).containsOnly("1 complete true");
        assertThat(trials(study, "position", "condition"))
                .filteredOn("1 c0"::equals)
                .hasSize(3);
        Stored.assertEqualsJournals(api, study, folder.resolve("station"));
    }

    @Test
    void killingTheStationInTrialThreeAndThenTheServerKeepsAllThatWasRecorded() throws Exception {
        startServer();
        String study = api.createStudy("'course': 'practice', " + Api.conditions(4));
        try (Program simulate = simulate(study, 1, 12)) {
            Api.await(
                    "trial 3 runs",
                    () -> trials(study, "trial", "coins_available").contains("3 7"));
            simulate.kill();
        }
        server.kill();
        startServer();
        Api.await(
                "the silence is noticed",
                () -> trials(study, "status").equals(List.of("complete", "complete", "interrupted")));

        try (Program again = simulate(study, 1, 100_000)) {
            again.awaitStatus(0);
        }
        assertThat(trials(study, "participant", "trial", "attempt", "status", "counted"))
                .containsExactly(
                        "SIM01 1 1 complete true",
                        "SIM01 2 1 complete true",
                        "SIM01 3 1 interrupted false",
                        "SIM01 3 2 complete true",
                        "SIM01 4 1 complete true");
        Stored.assertEqualsJournals(api, study, folder.resolve("station"));
    }
}
