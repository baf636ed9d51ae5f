package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.desktop.ComputerClock;
import org.stridelab.runtime.disk.StationFolder;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.station.PairedStation;
import org.stridelab.runtime.station.Station;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.SharedServer;

@ExtendWith(SharedServer.class)
@Timeout(120)
class WrongClockTest {
    private static final int AHEAD_S = 3 * 3600;

    private final Api api;

    @TempDir
    private Path folder;

    WrongClockTest(Api api) {
        this.api = api;
    }

    @Test
    void anOfflineStationWhoseClockIsAheadAndIsSetBackAgainAndAgainGivesRightTimesInEveryTable() throws Exception {
        String study = api.createStudy(Sprinter.STUDY.replace("'sickness.everyS': 3", "'sickness.everyS': 1"));
        api.enrol(study, "simulated", "P1").expect(201);
        AtomicInteger turns = new AtomicInteger();
        Clock wrong = ((InstantSource) () -> Instant.now().plusSeconds(AHEAD_S - 3600L * turns.get()))
                .withZone(ZoneOffset.UTC);
        Instant start = Instant.now();
        try (FlakyNetwork network = new FlakyNetwork(api)) {
            network.downAfterHandover = true;
            try (StationFolder own = StationFolder.tryOpen(folder).orElseThrow();
                    Station station = new Station(
                            own,
                            "Lab",
                            new Http(Trust.DEFAULT).client(List.of(network.address()), Api.TOKEN, notice -> {}),
                            ComputerClock.of(wrong),
                            notice -> {})) {
                assertThat(station.run(study, "P1", new Sprinter(new Random(1), () -> turns.incrementAndGet() < 0)))
                        .isTrue();
            }
        }
        assertThat(api.rows(study, "trials", "simulated")).isEmpty();
        try (StationFolder own = StationFolder.tryOpen(folder).orElseThrow();
                Station restarted = new Station(
                        own,
                        "Lab",
                        new Http(Trust.DEFAULT).client(List.of(api.address()), Api.TOKEN, notice -> {}),
                        ComputerClock.of(wrong),
                        notice -> {})) {
            assertThat(restarted.awaitUploads()).isEmpty();
        }

        // The sprinter's trials run ahead of the clock, by less than their length.
        Instant end = Instant.now().plusSeconds(5);
        Map.of(
                        "trials",
                        "started_at",
                        "stages",
                        "started_at",
                        "events",
                        "at_utc",
                        "frames",
                        "at_utc",
                        "responses",
                        "answered_at")
                .forEach((table, column) -> assertThat(times(api.rows(study, table, "simulated"), column))
                        .as(table)
                        .isNotEmpty()
                        .allSatisfy(time -> assertThat(time).isBetween(start.minusSeconds(2), end)));
        assertThat(Double.parseDouble(
                        api.rows(study, "trials", "simulated").get(0).get("clock_offset_s")))
                .isCloseTo(AHEAD_S, within(5.0));
        assertTablesAgree(study);
        Stored.assertVerified(api, study, 2);
    }

    private void assertTablesAgree(String study) {
        List<Map<String, String>> events = api.rows(study, "events", "simulated");
        assertThat(Api.columns(api.rows(study, "frames", "simulated"), "trial", "tick", "at_utc"))
                .containsAll(Api.columns(only(events, "type", "coin", "pause"), "trial", "tick", "at_utc"));
        List<Instant> pauses = times(only(events, "type", "pause"), "at_utc");
        List<Instant> ratings =
                times(only(api.rows(study, "responses", "simulated"), "timing", "during"), "answered_at");
        assertThat(ratings)
                .hasSizeGreaterThan(1)
                .zipSatisfy(
                        pauses, (rating, pause) -> assertThat(rating).isCloseTo(pause, within(25, ChronoUnit.MILLIS)));
    }

    @Test
    void aJournalOfTheFirstReleaseIsDatedByItsTrials() {
        String study = api.createStudy(
                "'procedure': {'eachCondition': [{'type': 'questionnaire', 'questionnaire': 'fms'}, {'type': 'trial'}]}");
        api.enrol(study, "real", "P1").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        Instant then = Instant.parse("2020-01-01T12:00:00Z");
        Instant byStation = then.plusSeconds(AHEAD_S);
        UUID attempt = UUID.randomUUID();

        api.upload(
                        plan,
                        List.of(
                                new Response(UUID.randomUUID(), station, 0, "fms1", "2", "headset", byStation, null),
                                new TrialOpening(
                                        attempt,
                                        station,
                                        1,
                                        byStation.plusSeconds(10),
                                        (double) AHEAD_S,
                                        "headset",
                                        1,
                                        ((Step.Trial) plan.steps().get(1)).setup(),
                                        List.of(),
                                        Map.of()),
                                new SicknessRating(
                                        UUID.randomUUID(),
                                        station,
                                        1,
                                        attempt,
                                        5,
                                        5,
                                        18,
                                        true,
                                        byStation.plusSeconds(20),
                                        null)))
                .expect(200);

        assertThat(times(api.rows(study, "responses", "real"), "answered_at"))
                .containsExactly(then, then.plusSeconds(20));
        assertThat(times(api.rows(study, "notes", "real"), "at_utc")).containsExactly(then.plusSeconds(20));
        // Else its alert would stay on the pages of other tests.
        api.send("POST", "/studies/" + study + "/erasures", Api.json("{'participant': 'P1'}"));
    }

    @Test
    void theConsoleShowsAPairedStationsWrongClock() throws Exception {
        PairingTest.ScriptedPresenter equipment = new PairingTest.ScriptedPresenter();
        try (StationFolder own = StationFolder.tryOpen(folder).orElseThrow()) {
            PairedStation station = new PairedStation(
                    own,
                    "Early",
                    List.of(api.address().toString()),
                    new Http(Trust.DEFAULT),
                    equipment,
                    ComputerClock.of(Clock.offset(Clock.systemUTC(), Duration.ofSeconds(AHEAD_S))),
                    notice -> {});
            Thread serving = new Thread(new FutureTask<>(() -> {
                station.serve();
                return null;
            }));
            serving.start();
            try {
                Api.await("a pairing code", () -> equipment.code != null);
                UUID id = UUID.fromString(
                        api.approve(equipment.code).expect(201).json().get("id").asString());
                Console console = new Console(api);
                Api.await(
                        "the wrong clock",
                        () -> console.page("/stations").contains("Its clock is 3 h ahead of the server"));
                try (Tab tab = Tab.ofAdmin(api)) {
                    tab.open("/stations");
                    tab.inspect("wrong-clock");
                }
                assertThat(api.station(id).get("clockOffsetS").asInt()).isCloseTo(AHEAD_S, within(1));
            } finally {
                serving.interrupt();
                serving.join();
            }
        }
    }

    private static List<Map<String, String>> only(List<Map<String, String>> rows, String column, String... values) {
        return rows.stream()
                .filter(row -> List.of(values).contains(row.get(column)))
                .toList();
    }

    private static List<Instant> times(List<Map<String, String>> rows, String column) {
        return Api.columns(rows, column).stream().map(Instant::parse).toList();
    }
}
