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
        server = Program.serve(
                folder, TOKEN, "--port", api == null ? 0 : api.address().getPort(), "--data", "server data");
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
                study);
    }

    private List<String> trials(String study, String... columns) {
        return Api.columns(api.rows(study, "trials", "simulated"), columns);
    }

    /** One restart serves both: a station that outlives the server, and one that is killed in trial 3 just before it. */
    @Test
    void killingAStationAndThenTheServerLosesAndDoublesNothing() throws Exception {
        startServer();
        String killed = api.createStudy("'course': 'practice', " + Api.conditions(4));
        String survivor = api.createStudy("'course': 'practice', " + Api.conditions(2));
        try (Program outliving = simulate(survivor, 6, 20)) {
            Api.await("it is at work", () -> !trials(survivor, "status").isEmpty());
            try (Program dying = simulate(killed, 1, 12)) {
                Api.await(
                        "trial 3 runs",
                        () -> trials(killed, "trial", "coins_available").contains("3 7"));
                dying.kill();
            }
            server.kill();
            assertThat(outliving.isRunning())
                    .as("simulate was at work when the server died")
                    .isTrue();
            startServer();
            Api.await(
                    "the silence is noticed",
                    () -> trials(killed, "status").equals(List.of("complete", "complete", "interrupted")));
            try (Program again = simulate(killed, 1, 100_000)) {
                again.awaitStatus(0);
            }
            outliving.awaitStatus(0);
            assertThat(outliving.err()).contains("is not available", "The server is back.");
        }

        assertThat(trials(killed, "participant", "trial", "attempt", "status", "counted"))
                .containsExactly(
                        "SIM01 1 1 complete true",
                        "SIM01 2 1 complete true",
                        "SIM01 3 1 interrupted false",
                        "SIM01 3 2 complete true",
                        "SIM01 4 1 complete true");
        Stored.assertEqualsJournals(api, killed, folder.resolve(killed));

        assertThat(Api.columns(api.rows(survivor, "participants", "simulated"), "status"))
                .hasSize(6)
                .containsOnly("finished");
        assertThat(trials(survivor, "attempt", "status", "counted")).hasSize(12).containsOnly("1 complete true");
        assertThat(trials(survivor, "position", "condition"))
                .filteredOn("1 c0"::equals)
                .hasSize(3);
        Stored.assertEqualsJournals(api, survivor, folder.resolve(survivor));
    }
}
