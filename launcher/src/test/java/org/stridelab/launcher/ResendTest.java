package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.Progress;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.desktop.ComputerClock;
import org.stridelab.runtime.disk.FileStorage;
import org.stridelab.runtime.disk.StationFolder;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.station.Station;
import org.stridelab.runtime.upload.Resender;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpAttempt;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;

/** The database is put back to before the sessions began, as a restore would put it. */
@ExtendWith(SharedServer.class)
@Timeout(120)
class ResendTest {
    private static final String SESSIONS =
            "select s.id from study_session s join participant p on p.id = s.participant_id where p.study_id = ?";

    private static final Instant DAYS_AGO =
            Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(2, ChronoUnit.DAYS);

    private final Api api;
    private final JdbcClient database;
    private String study;

    @TempDir
    private Path folder;

    ResendTest(Api api, StudyServer server) {
        this.api = api;
        database = SharedServer.database(server);
        study = api.createStudy(Sprinter.STUDY);
        api.enrol(study, "simulated", "S1", "S2").expect(201);
    }

    private void run(String participant, String where, int turns) throws Exception {
        run(api, study, participant, folder.resolve(where), turns);
    }

    /** The equipment fails after so many turns. */
    static void run(Api api, String study, String participant, Path where, int turns) throws Exception {
        AtomicInteger left = new AtomicInteger(turns);
        try (StationFolder own = StationFolder.tryOpen(where).orElseThrow();
                Station station = new Station(
                        own,
                        "Lab",
                        new Http(Trust.DEFAULT).client(List.of(api.address()), Api.TOKEN, notice -> {}),
                        ComputerClock.of(Clock.systemUTC()),
                        notice -> {})) {
            try {
                station.run(study, participant, new Sprinter(new Random(turns), () -> {
                    if (left.decrementAndGet() == 0) {
                        throw new IllegalStateException("runtime lost");
                    }
                    return false;
                }));
            } catch (IllegalStateException e) {
                assertThat(e).hasMessage("runtime lost");
            }
            assertThat(station.awaitUploads()).isEmpty();
        }
    }

    private void loseAttempts(String which) {
        String attempts = "select id from attempt where session_id in (" + SESSIONS + ") and " + which;
        sql("delete from chunk where attempt_id in (" + attempts + ")");
        sql("delete from chunk_events where attempt_id in (" + attempts + ")");
        sql("delete from attempt where id in (" + attempts + ")");
    }

    private void loseTheSessions() {
        loseAttempts("true");
        for (String table : List.of("step_event", "session_pulse", "session_plan", "session_holder")) {
            sql("delete from " + table + " where session_id in (" + SESSIONS + ")");
        }
        sql("update station_pulse set session_id = null where session_id in (" + SESSIONS + ")");
        sql("delete from study_session where id in (" + SESSIONS + ")");
        sql("update participant set assigned_version = null, group_index = null, order_row = null where study_id = ?");
    }

    private void sql(String aboutTheStudy) {
        database.sql(aboutTheStudy).param(study).update();
    }

    private List<String> exports() {
        return exports(api, study);
    }

    static List<String> exports(Api api, String study) {
        return Stream.of("participants", "trials", "events", "frames", "responses")
                .map(table -> new String(api.export(study, table, "simulated"), StandardCharsets.UTF_8))
                .toList();
    }

    private Run resend(Path... paths) {
        return Run.of(Stream.concat(Stream.of("resend", "--server", api.address()), Stream.of(paths))
                .toArray());
    }

    @Test
    void theJournalsBringBackTheSameExportsAlsoOfASessionThatMovedAndCameBack() throws Exception {
        run("S1", "a", 7);
        run("S1", "b", 21);
        run("S1", "a", -1);
        run("S2", "c", -1);
        List<String> before = exports();
        Run needless = resend(folder).succeeded();
        assertThat(needless.out()).contains("Journals: 4", "server lacked: 0;");
        assertThat(needless.err()).isEmpty();

        loseTheSessions();
        assertThat(api.rows(study, "trials", "simulated")).isEmpty();
        // Out of turn, S2 is due the order that S1 had.
        assertThat(resend(folder.resolve("c")).succeeded().out()).contains("that it had: 0.");
        assertThat(resend(folder.resolve("c"), folder.resolve("b"), folder.resolve("a"))
                        .succeeded()
                        .err())
                .containsOnlyOnce("Brought back")
                .contains("S1 in " + study + ", session 1", "no consent, withdrawal");
        assertThat(exports()).isEqualTo(before);
        Stored.assertEqualsJournals(api, study, folder);

        // Each by itself and the last first, so that the session is finished before its beginning comes.
        loseTheSessions();
        for (Path journal : Stored.journals(folder).stream()
                .sorted(Comparator.comparing((Path file) -> file.toFile().lastModified())
                        .reversed())
                .toList()) {
            resend(journal).succeeded();
        }
        assertThat(exports()).isEqualTo(before);

        loseAttempts("step > 1");
        assertThat(resend(folder).succeeded().out()).doesNotContain("server lacked: 0;");
        assertThat(exports()).isEqualTo(before);
    }

    @Test
    void aJournalThatDoesNotFitIsNamedAndChangesNothing() throws Exception {
        run("S1", "a", 7);
        loseTheSessions();
        sql("update participant set cohort = 'pilot' where study_id = ?");
        assertRefused("gives S1 no such session");
        assertThat(Api.columns(api.rows(study, "participants", "pilot"), "status", "order_row"))
                .containsOnly("enrolled ");

        api.takeSession(study, "S1", UUID.randomUUID());
        assertRefused("gives S1 no such session");
        Files.writeString(Stored.journals(folder).get(0), "notes");
        assertRefused("not Stridelab records");
        resend(folder.resolve("nothing")).wasBadInput("no .journal file");
        assertThat(Run.of("resend", "--help").succeeded().out()).containsIgnoringWhitespaces("waiting for chunks");
    }

    @Test
    void anErasedParticipantStaysErasedAndOneWhoLeftGetsTheirDataButHoldsNoOrder() throws IOException {
        List<SessionPlan> plans = startInNewStudy(Api.conditions(2), "P1", "P2");
        String row = Api.columns(api.rows(study, "participants", "real"), "order_row")
                .get(1);
        loseTheSessions();
        new Console(api).submit("/studies/" + study + "/erasure", "code", "P1", "confirmation", "P1");
        api.withdraw(study, "P2");
        Run refused = resend(journal(plans.get(0), laps(plans.get(0), DAYS_AGO, 0, 0, 1)));
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("Its participant was erased");
        resend(journal(plans.get(1), laps(plans.get(1), DAYS_AGO, 0, 0, 1))).succeeded();
        assertThat(Api.columns(api.rows(study, "participants", "real"), "status", "order_row"))
                .containsExactly("erased ", "withdrawn " + row);
        assertThat(trials("participant", "status", "counted"))
                .containsExactly("P2 complete false", "P2 complete false");

        api.enrol(study, "real", "P3", "P4").expect(201);
        Stream.of("P3", "P4").forEach(code -> api.takeSession(study, code, UUID.randomUUID()));
        assertThat(Api.columns(api.rows(study, "participants", "real"), "order_row")
                        .subList(2, 4))
                .doesNotHaveDuplicates();
    }

    @Test
    void aSessionHasItsJournalsTimesAndItsLastLapCountsWhicheverComesFirst() throws IOException {
        SessionPlan plan = startInNewStudy(
                        Api.conditions(2) + ", 'sessions': {'count': 2, 'leastGapH': 24, 'conditions': 'repeat'}", "P1")
                .get(0);
        Path first = journal(plan, laps(plan, DAYS_AGO, 3600, 0, 1));
        List<SessionRecord> repeat = laps(plan, DAYS_AGO.plusSeconds(600), -3600, 1);
        UUID second = ((TrialOpening) repeat.get(0)).station();
        repeat.add(new StepEvent(
                UUID.randomUUID(), second, 1, StepEvent.Kind.REPEATED, DAYS_AGO.plusSeconds(602 - 3600), null));
        Path last = journal(plan, repeat);
        for (Path[] turn : List.of(new Path[] {first, last}, new Path[] {last, first})) {
            loseTheSessions();
            Stream.of(turn).forEach(journal -> resend(journal).succeeded());
            assertThat(trials("trial", "attempt", "clock_offset_s", "counted"))
                    .containsExactly("1 1 3600 true", "2 1 3600 false", "2 2 -3600 true");
            assertThat(Stream.of("started_at", "finished_at")
                            .map(column -> database.sql("select " + column + " from study_session where id = ?")
                                    .param(plan.session())
                                    .query(OffsetDateTime.class)
                                    .single()
                                    .toInstant()))
                    .containsExactly(DAYS_AGO, DAYS_AGO.plusSeconds(602));
        }
        assertThat(api.takeSession(study, "P1", second).plan().number()).isEqualTo(2);
    }

    @Test
    void aLaterSessionTellsWhichOfTheOrdersThatBeginAlikeWasRun() throws IOException {
        String[] codes = {"P1", "P2", "P3"};
        List<SessionPlan> plans = startInNewStudy(Api.conditions(3) + ", 'seed': 1, 'sessions': {'count': 3}", codes);
        List<String> orders = orders();
        List<Path> firsts = new ArrayList<>();
        List<Path> seconds = new ArrayList<>();
        for (SessionPlan plan : plans) {
            // The last to start seems to have been the first, so their own orders are not the ones due.
            firsts.add(journal(plan, laps(plan, DAYS_AGO.minusSeconds(100L * firsts.size()), 0, 0)));
        }
        resend(firsts.toArray(Path[]::new)).succeeded();
        for (String code : codes) {
            SessionPlan plan = api.takeSession(study, code, UUID.randomUUID()).plan();
            assertThat(plan.number()).isEqualTo(2);
            seconds.add(journal(plan, laps(plan, DAYS_AGO.minusSeconds(7200), 0, 0)));
        }
        loseTheSessions();
        resend(firsts.toArray(Path[]::new)).succeeded();
        assertThat(orders()).isNotEqualTo(orders);
        resend(seconds.toArray(Path[]::new)).succeeded();
        assertThat(orders()).isEqualTo(orders);
    }

    @Test
    void anOldJournalNeitherTakesNorEndsASessionThatIsRunning() throws Exception {
        SessionPlan plan = startInNewStudy(Api.conditions(2), "P1").get(0);
        Path old = journal(plan, laps(plan, DAYS_AGO, 0, 0, 1));
        List<SessionRecord> live = laps(plan, Instant.now(), 0, 0, 1);
        UUID station = ((TrialOpening) live.get(0)).station();
        api.takeSession(study, "P1", station);
        api.upload(plan, live.subList(0, 2)).expect(200);
        assertThat(isReleased(plan, station)).isFalse();
        // As version 0.1 asks, without a time.
        Map<String, Object> asked =
                Map.of("plan", plan, "station", UUID.randomUUID(), "firstRecord", UUID.randomUUID());
        api.send("POST", "/studies/" + study + "/lost-sessions", Messages.toBytes(asked))
                .expect(204);
        assertThat(isReleased(plan, station)).isFalse();

        // Heartbeats go on meanwhile, however long this takes.
        CompletableFuture<Run> resending = CompletableFuture.supplyAsync(() -> resend(old));
        Api.await("it is sent", () -> !isReleased(plan, station) && resending.isDone());
        Run early = resending.join();
        assertThat(early.status()).isEqualTo(1);
        assertThat(early.err()).contains("running on \"Lab\"", "Records refused: 1.");
        assertThat(isReleased(plan, station)).isFalse();
        api.upload(plan, live).expect(200);
        resend(old).succeeded();
        assertThat(trials("trial", "attempt", "status", "counted"))
                .containsExactly("1 1 complete false", "1 2 complete true", "2 1 complete false", "2 2 complete true");
        assertThat(trials("station", "counted")).contains(station + " true").doesNotContain(station + " false");
    }

    @Test
    void neitherARefusedRecordNorAProxysLimitAtEveryAddressHoldsBackTheRest() throws Exception {
        SessionPlan plan = startInNewStudy(Api.conditions(2), "P1").get(0);
        List<SessionRecord> records = laps(plan, DAYS_AGO, 0, 0, 1);
        UUID station = ((TrialOpening) records.get(0)).station();
        records.add(2, new StepEvent(UUID.randomUUID(), station, 9, StepEvent.Kind.STARTED, DAYS_AGO, null));
        loseTheSessions();
        List<String> notices = new ArrayList<>();
        try (FlakyNetwork one = new FlakyNetwork(api);
                FlakyNetwork other = new FlakyNetwork(api)) {
            one.mostRecords = 4;
            other.mostRecords = 4;
            ServerClient client =
                    new Http(Trust.DEFAULT).client(List.of(one.address(), other.address()), Api.TOKEN, notices::add);
            assertThat(Resender.resend(
                            new FileStorage(Path.of("")),
                            List.of(journal(plan, records).toString()),
                            client,
                            notices::add,
                            unused -> {}))
                    .isEqualTo(new Resender.Tally(8, 0, 1));
            assertThat(other.requestsLost).hasPositiveValue();
        }
        assertThat(notices).singleElement().asString().contains("has no step 9");
        assertThat(trials("counted")).containsExactly("true", "true");
    }

    private List<SessionPlan> startInNewStudy(String design, String... codes) {
        study = api.createStudy(design);
        api.enrol(study, "real", codes).expect(201);
        return Stream.of(codes)
                .map(code -> api.takeSession(study, code, UUID.randomUUID()).plan())
                .toList();
    }

    /** A new station's complete laps of 2 s, a minute apart from {@code start} by the server's clock. */
    private static List<SessionRecord> laps(SessionPlan plan, Instant start, int clockAheadS, int... steps) {
        UUID station = UUID.randomUUID();
        List<SessionRecord> records = new ArrayList<>();
        for (int step : steps) {
            MadeUpAttempt lap = new MadeUpAttempt(plan, step, station, 2);
            records.add(new TrialOpening(
                    lap.opening.attempt(),
                    station,
                    step,
                    start.plusSeconds(clockAheadS + 60L * (step - steps[0])),
                    (double) clockAheadS,
                    "headset",
                    1,
                    lap.opening.setup(),
                    List.of(),
                    Map.of()));
            records.addAll(lap.all().subList(1, 4));
        }
        return records;
    }

    private Path journal(SessionPlan plan, List<SessionRecord> records) throws IOException {
        return Files.write(
                folder.resolve(UUID.randomUUID() + ".journal"),
                RecordStream.encodeAll(
                        Stream.concat(Stream.of(plan), records.stream()).toList()));
    }

    private boolean isReleased(SessionPlan plan, UUID station) {
        Heartbeat beat = new Heartbeat(
                new StationIdentity(station, "Lab"),
                plan.session(),
                0,
                null,
                null,
                new Progress(0, false, false, null),
                List.of());
        return api.send("POST", "/heartbeats", Messages.toBytes(beat))
                .expect(200)
                .json()
                .get("released")
                .asBoolean();
    }

    private List<String> trials(String... columns) {
        return Api.columns(api.rows(study, "trials", "real"), columns);
    }

    private List<String> orders() {
        return Api.columns(api.rows(study, "participants", "real"), "order_row");
    }

    private void assertRefused(String why) throws IOException {
        Run run = resend(folder);
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.err()).contains(Stored.journals(folder).get(0).getFileName() + " was not sent in full", why);
    }
}
