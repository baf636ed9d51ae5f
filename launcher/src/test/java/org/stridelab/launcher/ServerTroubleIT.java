package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.MadeUpStation;
import org.stridelab.server.SharedServer;

/** A server process on H2 whose clock is set and whose disk fills. It is one test because it is slow to start. */
@Timeout(240)
class ServerTroubleIT {
    private static final long HOUR_S = 3600;

    @TempDir
    private Path folder;

    private FakeTime clock;
    private Api api;

    @Test
    void aClockThatIsSetBackRevivesNothingAndAFullDiskIsToldOf() throws Exception {
        Needs.programs("prlimit");
        clock = new FakeTime(folder.resolve("clock"), 0);
        Map<String, String> environment =
                Map.of(Terminal.TOKEN, Api.TOKEN, Terminal.ADMIN_PASSWORD, SharedServer.PASSWORD);
        Path data = Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("data")));
        try (Program server = Program.serve(folder, clock.environment(environment), "--port", 0, "--data", data)) {
            api = new Api(URI.create(server.awaitLine("Console:")));
            assertThat(server.arguments())
                    .as("a second start")
                    .anyMatch(word -> word.startsWith("-XX:SharedArchiveFile="));
            String study = api.createStudy("'consent': {'version': '1', 'text': 'Will you?'}, " + Api.conditions(2));
            api.enrol(study, "real", "P1").expect(201);
            String link = Pattern.compile("/p/consent/\\w+")
                    .matcher(new Console(api).page("/studies/" + study + "/consent?code=P1"))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            Console guest = Console.guest(api);
            assertThat(guest.get(link).statusCode()).isEqualTo(200);
            setClock(25 * HOUR_S);
            assertThat(guest.get(link).statusCode()).isEqualTo(404);
            lockOut(guest);
            String twice = api.createStudy("'sessions': {'count': 2}, " + Api.conditions(2));
            api.enrol(twice, "real", "P1").expect(201);
            UUID station = UUID.randomUUID();
            SessionPlan first = api.takeSession(twice, "P1", station).plan();
            api.upload(first, new MadeUpAttempt(first, 0, station, 2).all()).expect(200);
            stationsAgeAcross(23 * HOUR_S);
            assertThat(api.takeSession(twice, "P1", station).plan().number())
                    .as("the session after one that now seems to end in two hours")
                    .isEqualTo(2);
            assertThat(guest.get(link).statusCode())
                    .as("the link that had expired")
                    .isEqualTo(404);
            assertThat(logsIn(guest)).as("the lock within its minute").isFalse();
            setClock(23 * HOUR_S + 60);
            assertThat(logsIn(guest)).as("the lock after its minute").isTrue();
            aFullDiskIsToldOf(server, guest, study);
        }
    }

    private void lockOut(Console guest) {
        IntStream.range(0, 5).forEach(guess -> guest.logIn("admin", "wrong"));
        assertThat(logsIn(guest)).isFalse();
    }

    private static boolean logsIn(Console guest) {
        return guest.logIn("admin", SharedServer.PASSWORD).body().contains("Log out");
    }

    private void stationsAgeAcross(long aheadS) throws Exception {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "P1", "P2").expect(201);
        MadeUpStation dead = new MadeUpStation(api).pair();
        MadeUpStation deaf = new MadeUpStation(api).pair();
        dead.start(study, "P1");
        api.sendSession(deaf.id(), study, "P2").expect(202);
        setClock(aheadS);
        assertThat(api.station(dead.id()).get("state").asString()).isEqualTo("running");
        Api.await(
                "it is offline",
                () -> api.station(dead.id()).get("state").asString().equals("offline"));

        Api.await(
                "the session lapses",
                () -> api.station(deaf.id()).get("failure").asString("").contains("not picked up"));
        deaf.take(study, "P2", null).expect(403);
        new MadeUpStation(api).pair().start(study, "P1");
    }

    private void aFullDiskIsToldOf(Program server, Console console, String study) throws Exception {
        server.limitFiles("8192");
        api.enrol(study, "real", "P2").expectRefusal(503, "cannot be written");
        assertThat(console.get("/actuator/health").statusCode()).isEqualTo(503);
        assertThat(console.get("/").body()).contains("Free some space");
        server.limitFiles("unlimited");
        Api.await("it is well again", () -> console.get("/actuator/health").statusCode() == 200);
        api.enrol(study, "real", "P3").expect(201);
    }

    private void setClock(long aheadS) throws Exception {
        clock.set(aheadS);
        byte[] beat = Messages.toBytes(
                new Heartbeat(new StationIdentity(UUID.randomUUID(), "Clock"), null, 0, null, null, null, List.of()));
        Api.await("the server has the new time", () -> {
            Instant told = Instant.parse(api.send("POST", "/heartbeats", beat)
                    .json()
                    .get("serverTime")
                    .asString());
            return Duration.between(Instant.now().plusSeconds(aheadS), told)
                            .abs()
                            .toSeconds()
                    < 20;
        });
    }
}
