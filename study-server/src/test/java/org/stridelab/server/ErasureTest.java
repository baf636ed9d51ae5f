package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.participants.Participants;

@ExtendWith(SharedServer.class)
class ErasureTest {
    private final UUID station = UUID.randomUUID();
    private final String secret = "secret-" + UUID.randomUUID();
    private final Api api;
    private final StudyServer server;
    private final String study;
    private final Desk desk;

    ErasureTest(Api api, StudyServer server) {
        this.api = api;
        this.server = server;
        study = api.createStudy(Api.conditions(2) + ", 'consent': {'version': 'v1', 'text': 'Fine?'}");
        desk = new Desk(api, study);
        api.send(
                        "POST",
                        "/studies/" + study + "/participants",
                        Api.json("code,name,age (export)\nP1," + secret + "," + secret + "\nP2,Bo,40"))
                .expect(201);
    }

    /** Walks every text and id column of every table that the database has. */
    static Set<String> tablesHolding(StudyServer server, Object value) {
        JdbcClient jdbc = server.context().getBean(JdbcClient.class);
        Set<String> holding = new TreeSet<>();
        for (Map<String, Object> column : jdbc.sql("select table_name, column_name from information_schema.columns"
                        + " where upper(table_schema) = 'PUBLIC' and upper(data_type) in ('UUID', 'CHARACTER VARYING')")
                .query()
                .listOfRows()) {
            String table = column.get("table_name").toString();
            if (jdbc.sql("select count(*) from \"%s\" where position(? in cast(\"%s\" as varchar)) > 0"
                                    .formatted(table, column.get("column_name")))
                            .param(value.toString())
                            .query(Integer.class)
                            .single()
                    > 0) {
                holding.add(table.toLowerCase(Locale.ROOT));
            }
        }
        return holding;
    }

    @Test
    void noTableHoldsAnythingOfTheirsButAMarkerWithTheCode() {
        SessionPlan plan = start("P1");
        MadeUpAttempt attempt = new MadeUpAttempt(plan, 0, station, 3);
        api.upload(plan, attempt.all()).expect(200);
        SessionPlan other = start("P2");
        api.upload(other, new MadeUpAttempt(other, 0, station, 3).all()).expect(200);
        desk.post("/exclusions", "code", "P1", "reason", secret).expect(200);
        desk.post("/exclusions/cancel", "code", "P1", "reason", secret).expect(200);
        UUID id = server.context().getBean(Participants.class).find(study, "P1").id();
        assertThat(tablesHolding(server, id)).contains("consent", "participant_change", "participant_contact");
        assertThat(tablesHolding(server, plan.session())).contains("attempt", "session_command", "session_holder");
        assertThat(tablesHolding(server, attempt.opening.attempt())).contains("chunk", "chunk_events");

        erase("P1", "P2").expect(400, "Type P1 to erase");
        assertThat(desk.text("/erasure?code=P1")).contains("automatic backups", "Earlier downloads");
        erase("P1", "p1 ")
                .expect(200, "P1 is erased", "Lab waiting", plan.session().toString());

        assertThat(tablesHolding(server, id)).containsExactly("erased_journal", "erasure", "participant", "removal");
        assertThat(tablesHolding(server, plan.session())).containsExactly("erased_journal", "removal");
        for (Object gone : List.of(secret, attempt.opening.attempt())) {
            assertThat(tablesHolding(server, gone)).as(gone.toString()).isEmpty();
        }
        assertThat(Api.columns(
                                api.rows(study, "participants", "real"),
                                "participant",
                                "status",
                                "age",
                                "order_row",
                                "withdrawal_reason")
                        .get(0))
                .isEqualTo("P1 erased   ");
        assertThat(Api.columns(api.rows(study, "trials", "real"), "participant", "counted"))
                .containsExactly("P2 true");
        assertThat(desk.text("/participant?code=P2")).contains("Bo", "On paper");
        erase("P1", "P1").expect(409, "erased already");
        desk.post("/contacts", "code", "P1", "label", "Name", "value", "x").expect(409);
        api.enrol(study, "real", "P1").expectRefusal(400, "in the study already");
        api.upload(plan, attempt.all()).expect(404);
    }

    @Test
    void anUploadThatIsArrivingIsEitherErasedOrRefused() {
        SessionPlan plan = start("P1");
        UUID id = server.context().getBean(Participants.class).find(study, "P1").id();
        assertThat(tablesHolding(server, id)).contains("consent_link");
        List<MadeUpAttempt> attempts = Stream.generate(() -> new MadeUpAttempt(plan, 0, station, 10))
                .limit(6)
                .toList();
        List<Integer> statuses = Api.atOnce(
                attempts.size() + 1,
                i -> i == 0
                        ? erase("P1", "P1").status()
                        : api.upload(plan, attempts.get(i - 1).all()).status());
        assertThat(statuses).startsWith(200).isSubsetOf(200, 404);
        assertThat(tablesHolding(server, id)).containsExactly("erased_journal", "erasure", "participant", "removal");
        assertThat(tablesHolding(server, plan.session())).containsExactly("erased_journal", "removal");
    }

    @Test
    void muchMotionIsErasedInShortTransactionsBetweenWhichOthersWrite() throws Exception {
        SessionPlan plan = start("P1");
        MadeUpAttempt attempt = new MadeUpAttempt(plan, 0, station, 2);
        api.upload(plan, attempt.all()).expect(200);
        JdbcClient jdbc = SharedServer.database(server);
        jdbc.sql("insert into chunk select attempt_id, x, sha256, first_tick, frames, content from chunk, "
                        + SharedServer.series(3, 1500) + " where attempt_id = ? and number = 1")
                .param(attempt.opening.attempt())
                .update();
        CompletableFuture<?> erasure = CompletableFuture.runAsync(
                () -> new Console(api).submit("/studies/" + study + "/erasure", "code", "P1", "confirmation", "P1"));
        NavigableSet<Integer> left = new TreeSet<>();
        do {
            jdbc.sql("update lab set id = id").update();
            left.add(jdbc.sql("select count(*) from chunk where attempt_id = ?")
                    .param(attempt.opening.attempt())
                    .query(Integer.class)
                    .single());
        } while (!erasure.isDone());
        assertThat(left.subSet(1, 1500))
                .as("the chunks left after another's write")
                .hasSizeGreaterThan(3);
        assertThat(tablesHolding(server, attempt.opening.attempt())).isEmpty();
    }

    @Test
    void aServerThatIsNeverIdlePurgesItsFileWithinADayAndLosesNoUploadMeanwhile() throws Exception {
        SessionPlan plan = start("P2");
        erase("P1", "P1").expect(200);
        JdbcClient jdbc = SharedServer.database(server);
        jdbc.sql("update erasure set in_file_since = ? where in_file_since is not null")
                .param(OffsetDateTime.now(ZoneOffset.UTC).minusHours(13))
                .update();

        List<String> acknowledged = new ArrayList<>();
        Api.await("the file is written anew", () -> {
            jdbc.sql("update session_pulse set heard_at = ? where session_id = ?")
                    .params(OffsetDateTime.now(ZoneOffset.UTC), plan.session())
                    .update();
            MadeUpAttempt attempt = new MadeUpAttempt(plan, 0, station, 1);
            api.upload(plan, attempt.all()).expect(200);
            acknowledged.add(attempt.opening.attempt().toString());
            return desk.text("/erasure?code=P1").contains("The database deleted");
        });

        assertThat(Api.columns(api.rows(study, "trials", "real"), "attempt_id"))
                .containsExactlyInAnyOrderElementsOf(acknowledged);
    }

    @Test
    void aReplacementKeepsTheOrderOfOneWhoIsErasedAfterwards() {
        start("P1");
        String order = api.rows(study, "participants", "real").get(0).get("order_row");
        api.withdraw(study, "P1").expect(204);
        desk.post("/replacements", "code", "P1", "replacement", "P2").expect(200);
        erase("P1", "P1").expect(200);
        assertThat(desk.text("/participant?code=P2")).contains("Reserved order", "Replaces P1");
        start("P2");
        assertThat(Api.columns(api.rows(study, "participants", "real"), "order_row"))
                .containsExactly("", order);
    }

    private SessionPlan start(String code) {
        desk.post(
                        "/consent",
                        "code",
                        code,
                        "signed",
                        "true",
                        "shown",
                        desk.get("/consent?code=" + code).field("shown"))
                .expect(200);
        return api.takeSession(study, code, station).plan();
    }

    private Desk.Page erase(String code, String confirmation) {
        return desk.post("/erasure", "code", code, "confirmation", confirmation);
    }
}
