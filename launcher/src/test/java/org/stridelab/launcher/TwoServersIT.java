package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.runtime.simulated.SimulatedPresenter;
import org.stridelab.runtime.trial.Plugins;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.MadeUpStation;
import org.stridelab.server.Postgres;

/** Two server processes on one PostgreSQL database. It is one test because they are slow to start. */
@Timeout(400)
class TwoServersIT {
    private static final String KEY_LINE = "For commands on other computers: " + TrustedServers.VARIABLE + "=";

    @TempDir
    private Path folder;

    private Api first;
    private Api second;
    private Console browser;
    private String key;

    private Api either(int turn) {
        return turn % 2 == 0 ? first : second;
    }

    private static String found(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        assertThat(match.find()).as(text).isTrue();
        return match.group(1);
    }

    @Test
    void theyWorkAsOneAndTheOtherCarriesOnWhenOneIsKilled() throws Exception {
        try (Postgres database = Postgres.newDatabase()) {
            Map<String, String> environment = new HashMap<>(database.environment());
            environment.put(Terminal.TOKEN, Api.TOKEN);
            // Their clocks differ by more than a station may be silent.
            FakeTime ahead = new FakeTime(folder.resolve("clock"), 15);
            try (Program one = Program.serve(folder, environment, "--host", "0.0.0.0", "--port", 0);
                    Program two = Program.serve(
                            folder,
                            ahead.environment(environment),
                            "--host",
                            "0.0.0.0",
                            "--port",
                            0,
                            "--data",
                            "unused")) {

                first = new Api(URI.create(one.awaitLine("Console:")));
                second = new Api(URI.create(two.awaitLine("Console:")));
                key = one.awaitMessage(KEY_LINE);
                assertThat(two.awaitMessage(KEY_LINE)).isEqualTo(key);
                String said = one.err() + two.err();
                assertThat(said).as("both found the database empty").containsOnlyOnce("Log in as admin");
                assertThat(said).containsOnlyOnce("To use one in unused, unset it");
                browser = new Console(first, "admin", found("with the password (\\S+)", said));

                ordersStayBalanced();
                aSlotGoesToOne();
                aFormThatReachesBothActsOnce();
                aParticipantGoesToOneStation();
                chunksAreStoredOnce();
                aLoginAndAStationCarryOn(one);
                assertThat(two.err()).doesNotContain(" ERROR ");
            }
        }
    }

    private void ordersStayBalanced() {
        String study = first.createStudy(Api.conditions(4));
        Api.atOnce(24, i -> {
            String code = either(i)
                    .send("PUT", "/studies/" + study + "/simulated-participants/" + UUID.randomUUID(), new byte[0])
                    .expect(200)
                    .json()
                    .get("participant")
                    .asString();
            return either(i / 2).takeSession(study, code, UUID.randomUUID());
        });
        List<Map<String, String>> participants = second.rows(study, "participants", "simulated");
        assertThat(Api.columns(participants, "participant")).hasSize(24).doesNotHaveDuplicates();
        assertThat(participants.stream()
                        .collect(Collectors.groupingBy(row -> row.get("order_row"), Collectors.counting())))
                .isEqualTo(Map.of("1", 6L, "2", 6L, "3", 6L, "4", 6L));
    }

    private void aSlotGoesToOne() {
        String study = "/studies/" + first.createStudy(Api.conditions(2));
        second.send("POST", study + "/participants", Api.json("code\nP0\nP1\nP2\nP3\nP4\nP5"))
                .expect(201);
        LocalDate day = LocalDate.now(ZoneOffset.UTC).plusDays(30);
        Map<String, Object> slot = new HashMap<>(
                Map.of("first", day, "last", day, "from", "09:00", "to", "10:00", "gap", 0, "minutes", 60));
        slot.putAll(Map.of("station", new MadeUpStation(second).pair().id(), "experimenter", "admin"));
        Stream.of(DayOfWeek.values()).forEach(weekday -> slot.put(weekday.name(), "on"));
        assertThat(browser.submit(study + "/slots", slot).body()).contains("Opened 1 slot");
        List<String> links = IntStream.range(0, 6)
                .mapToObj(i -> found(
                        "href=\"(/p/book/\\w+)\"",
                        browser.at(either(i)).page(study + "/participant/bookings?code=P" + i)))
                .toList();
        List<Console> guests =
                IntStream.range(0, 6).mapToObj(i -> Console.guest(either(i))).toList();
        List<String> offered = Api.atOnce(
                6, i -> found("name=\"start\" value=\"([^\"]+)\"", guests.get(i).page(links.get(i))));
        List<HttpResponse<String>> replies =
                Api.atOnce(6, i -> guests.get(i).submit(links.get(i), "session", 1, "start", offered.get(i)));
        assertThat(replies)
                .filteredOn(reply -> reply.body().contains("You are booked"))
                .hasSize(1);
        assertThat(replies)
                .filteredOn(reply -> reply.body().contains("no longer free"))
                .hasSize(5);
    }

    private void aFormThatReachesBothActsOnce() {
        String study = first.createStudy(Api.conditions(2));
        String list = "/studies/" + study + "/participants?cohort=real";
        String page = found("name=\"_page\" value=\"(\\w+)", browser.page(list));
        assertThat(Api.atOnce(
                        6,
                        i -> browser.at(either(i))
                                .submit(list, "_page", page, "count", 3)
                                .statusCode()))
                .containsOnly(200);
        assertThat(second.rows(study, "participants", "real")).hasSize(3);
    }

    private void aParticipantGoesToOneStation() {
        String study = first.createStudy(Api.conditions(2));
        first.enrol(study, "real", "P1").expect(201);
        MadeUpStation other = new MadeUpStation(second).pair();
        new MadeUpStation(first).pair().start(study, "P1");
        second.sendSession(other.id(), study, "P1").expectRefusal(409, "is running on");
    }

    private void chunksAreStoredOnce() {
        String study = second.createStudy(Api.conditions(2));
        first.enrol(study, "real", "P1").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = first.takeSession(study, "P1", station).plan();
        MadeUpAttempt lap = new MadeUpAttempt(plan, 0, station, 4);
        assertThat(Api.atOnce(
                        8,
                        i -> either(i)
                                .upload(plan, lap.all())
                                .expect(200)
                                .json()
                                .get("stored")
                                .asInt()))
                .containsOnlyOnce(6)
                .containsOnly(0, 6);
        assertThat(Api.columns(first.rows(study, "frames", "real"), "tick"))
                .isEqualTo(IntStream.range(0, 360).mapToObj(String::valueOf).toList());
    }

    private void aLoginAndAStationCarryOn(Program firstProcess) throws Exception {
        String study = first.createStudy("'course': 'practice', " + Api.conditions(2));
        first.enrol(study, "simulated", "S1").expect(201);
        SimulatedPresenter equipment = new SimulatedPresenter(1, 1, Plugins.builtIn());
        Path journals = folder.resolve("station");
        try (PairingTest.Lab lab =
                new PairingTest.Lab(journals, "Lab", List.of(first.address(), second.address()), equipment)) {
            Api.await("a code is shown", () -> lab.notices.toString().contains("Pairing code"));
            UUID station = UUID.fromString(second.approve(found("Pairing code: ([\\w-]+)", lab.notices.toString()))
                    .expect(201)
                    .json()
                    .get("id")
                    .asString());
            Api.await(
                    "it is ready",
                    () -> second.station(station).path("state").asString("").equals("ready"));
            second.sendSession(station, study, "S1").expect(202);
            Api.await(
                    "a trial streams in",
                    () -> Api.columns(second.rows(study, "trials", "simulated"), "frames").stream()
                            .anyMatch(frames -> frames.matches("[1-9]\\d*")));

            firstProcess.kill();
            lab.awaitNotice(
                    "The server at " + first.address() + " is not available. Going on with " + second.address());
            // The form's CSRF token is the dead server's, and the message crosses a redirect.
            assertThat(browser.at(second)
                            .submit("/tokens", "name", "afterwards")
                            .body())
                    .contains("id=\"secret\"");
            equipment.changeSpeed(1000);
            lab.awaitNotice("The session of S1 in " + study + " is finished.");
            assertThat(lab.station.awaitUploads(Duration.ofMinutes(1))).isTrue();
        }
        assertThat(Api.columns(second.rows(study, "trials", "simulated"), "attempt", "status", "counted"))
                .containsExactly("1 complete true", "1 complete true");
        Run.with(
                        Map.of(Terminal.TOKEN, Api.TOKEN, TrustedServers.VARIABLE, key),
                        "simulate",
                        "--server",
                        first.address() + "," + second.address(),
                        "--study",
                        study,
                        "--participants",
                        1,
                        "--data",
                        journals)
                .succeeded();
        Stored.assertEqualsJournals(second, study, journals);
    }
}
