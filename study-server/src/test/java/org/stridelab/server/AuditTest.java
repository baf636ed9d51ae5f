package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.session.SessionPlan;

@ExtendWith(SharedServer.class)
class AuditTest {
    private final Api api;
    private final JdbcClient jdbc;
    private final Console admin;

    AuditTest(Api api, StudyServer server) {
        this.api = api;
        jdbc = server.context().getBean(JdbcClient.class);
        admin = new Console(api);
    }

    private static List<Map<String, String>> rows(Console console, String path) {
        return Api.rows(console.page(path).substring(1).getBytes(StandardCharsets.UTF_8));
    }

    /** The entry of a download is written when that has ended, so it may be a moment behind. */
    private List<Map<String, String>> await(String query, int count) throws Exception {
        Api.await(count + " entries", () -> rows(admin, "/audit.csv?" + query).size() >= count);
        return rows(admin, "/audit.csv?" + query);
    }

    @Test
    void changesAndDownloadsAreLoggedInPlainWordsAndRefusalsAndStationTrafficAreNot() throws Exception {
        Colleague colleague = new Colleague(api, admin, "experimenter");
        String study = "logged-" + colleague.name;
        String path = "/studies/" + study;
        colleague
                .send("POST", "/studies", Api.studyFile(study, Api.conditions(2)))
                .expect(201);
        colleague
                .send("POST", path + "/participants?cohort=pilot", Api.json("code,email\nP1,p1@example.org\nP2,"))
                .expect(201);
        colleague.send("POST", path + "/participants", Api.json("code\nP1")).expect(400);
        colleague.console.submit(path + "/team/remove", "username", colleague.name);
        colleague.console.submit(path + "/withdrawals", "code", "P1", "reason", "");
        colleague.console.page(path + "/participants");
        MadeUpStation station = new MadeUpStation(api).pair();
        SessionPlan plan = station.start(study, "P1");
        station.upload(plan, new MadeUpAttempt(plan, 0, station.id(), 2).all()).expect(200);
        colleague
                .send("POST", "/sessions/" + plan.session() + "/commands", Api.json("{'kind': 'pause'}"))
                .expect(201);
        colleague.console.submit(path + "/withdrawals", "code", "P1", "reason", "has epilepsy");
        api.withdraw(study, "P2").expect(204);
        colleague.console.page(path + "/export/trials.csv?cohort=pilot&participant=P1");
        colleague.console.page(path + "/export/events.xlsx?cohort=pilot&participant=P1");

        assertThat(Api.columns(await("study=" + study, 8), "kind", "user", "via", "what", "participant"))
                .map(line -> line.replace(colleague.name, "she").strip())
                .containsExactlyInAnyOrder(
                        "download she console Downloaded the table trials of the pilot cohort P1",
                        "download she console Downloaded the table events of the pilot cohort P1",
                        "change admin token Withdrew the participant P2",
                        "change she console Withdrew the participant P1",
                        "change she token Told the station \"Lab\" to pause P1",
                        "change admin token Sent the session to the station \"Lab\" P1",
                        "change she token Added 2 participants to the pilot cohort",
                        "change she token Created the study, with protocol version 1");
        assertThat(admin.page("/audit.csv"))
                .doesNotContain("p1@example.org", "epilepsy", Colleague.PASSWORD, colleague.token(), station.secret);
        assertThat(rows(colleague.console, path + "/audit.csv?code=p2&study=other"))
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("study", study).doesNotContainKey("address"));
        assertThat(colleague.console.page(path + "/audit"))
                .contains("Withdrew")
                .doesNotContain("Logged in", "127.0.0.1");
    }

    @Test
    void whatChangesNothingIsNotLoggedAndEntriesNameTheVersionAndTheToken() {
        Colleague colleague = new Colleague(api, admin, "administrator");
        Colleague other = new Colleague(api, admin, "analyst");
        String study = api.createStudy(Api.conditions(2));
        String path = "/studies/" + study;
        api.enrol(study, "real", "P1").expect(201);
        api.withdraw(study, "P1").expect(204);
        colleague.token();
        UUID token = jdbc.sql("select id from api_token where username = ?")
                .param(colleague.name)
                .query(UUID.class)
                .single();
        String tokenName = jdbc.sql("select name from api_token where id = ?")
                .param(token)
                .query(String.class)
                .single();
        Console console = colleague.console;
        console.submit("/accounts/" + other.name + "/role", "role", "analyst");
        console.submit("/accounts/" + other.name + "/enable");
        colleague.send("PUT", path, Api.studyFile(study, Api.conditions(2))).expect(200);
        for (int time = 0; time < 2; time++) {
            colleague.send("PUT", path, Api.studyFile(study, Api.conditions(3))).expect(200);
            console.submit("/accounts/" + other.name + "/role", "role", "experimenter");
            console.submit(path + "/team", "username", other.name);
            console.submit(path + "/contacts", "code", "P1", "label", "Name", "value", "Ada");
            console.submit(path + "/causes", "code", "P1", "cause", "sickness");
            console.submit(path + "/slots/terms", "directions", "Room 1", "noticeH", "2");
            console.submit(path + "/slots/close", "which", "all");
            console.submit("/schedule/zone", "zone", "Pacific/Nauru");
            console.submit("/stations", "code", "K7M-4PX");
        }
        for (int time = 0; time < 2; time++) {
            console.submit("/accounts/" + other.name + "/disable");
            console.submit("/tokens/" + token + "/revoke");
        }

        assertThat(Api.columns(rows(admin, "/audit.csv?kind=change&user=" + colleague.name), "what"))
                .containsExactly(
                        "Revoked the API token \"" + tokenName + "\" of " + colleague.name,
                        "Disabled the account " + other.name,
                        "Set the lab's time zone to Pacific/Nauru",
                        "Changed the booking page",
                        "Changed why the participant left",
                        "Changed the contact details",
                        "Added " + other.name + " to the team",
                        "Made " + other.name + " an experimenter",
                        "Saved protocol version 2",
                        "Created the API token \"" + tokenName + "\"");
    }

    @Test
    void aChangeWhoseEntryCannotBeStoredIsNotMade() {
        Colleague colleague = new Colleague(api, admin, "administrator");
        String study = api.createStudy(Api.conditions(2));
        String path = "/studies/" + study;
        api.enrol(study, "real", "P1").expect(201);
        MadeUpStation station = new MadeUpStation(api).pair();
        colleague.token();
        jdbc.sql("alter table audit_entry add constraint unlogged check (username <> '" + colleague.name + "' or id <= "
                        + jdbc.sql("select max(id) from audit_entry")
                                .query(Long.class)
                                .single() + ")")
                .update();
        try {
            colleague.send("POST", path + "/participants", Api.json("code\nP2")).expect(500);
            colleague
                    .send("POST", path + "/erasures", Api.json("{'participant': 'P1'}"))
                    .expect(500);
            colleague.send("DELETE", "/stations/" + station.id(), new byte[0]).expect(500);
            colleague.console.submit(path + "/withdrawals", "code", "P1", "cause", "other");
            colleague.console.submit(
                    "/account/password",
                    "current",
                    Colleague.PASSWORD,
                    "password",
                    "a newer long way",
                    "again",
                    "a newer long way");
        } finally {
            jdbc.sql("alter table audit_entry drop constraint unlogged").update();
        }

        assertThat(Api.columns(api.rows(study, "participants", "real"), "participant", "status"))
                .containsExactly("P1 enrolled");
        assertThat(station.listed().isMissingNode()).isFalse();
        assertThat(new Console(api, colleague.name, Colleague.PASSWORD).page("/"))
                .contains("Log out");
    }

    @Test
    void loginsAreLoggedButNotANameThatMayBeAPassword() throws Exception {
        Colleague colleague = new Colleague(api, admin, "analyst");
        Console.guest(api).logIn(colleague.name, "not the password");
        Console.guest(api).logIn("hunter2-in-the-wrong-field", "x");
        colleague.console.submit("/logout");
        assertThat(Api.columns(await("user=" + colleague.name, 3), "kind", "what", "address"))
                .containsExactly(
                        "login Logged out 127.0.0.1",
                        "failed-login Gave a wrong password 127.0.0.1",
                        "login Logged in 127.0.0.1");
        assertThat(admin.page("/audit.csv"))
                .contains("a name that no account has", "Created the account " + colleague.name + ", an analyst")
                .doesNotContain("hunter2", "not the password");
    }

    @AfterEach
    void restoreTheZone() {
        admin.submit("/schedule/zone", "zone", ZoneId.systemDefault());
    }

    @Test
    void aLongLogIsPagedFilteredByTheLabsDaysAndDownloadedWhole() {
        admin.submit("/schedule/zone", "zone", "Europe/Berlin");
        OffsetDateTime midnight = LocalDate.of(2001, 2, 3)
                .atStartOfDay(ZoneId.of("Europe/Berlin"))
                .toOffsetDateTime();
        jdbc.sql("insert into audit_entry (happened_at, kind, username, via, address, what, study_id, participant)"
                        + " select cast(? as timestamp with time zone) + (x - 101) * interval '1' second, 'CHANGE', 'busy',"
                        + " 'CONSOLE', '', concat('Step ', x, '.'), '', '=1+1' from " + SharedServer.series(1, 2101))
                .param(midnight)
                .update();
        assertThat(rows(admin, "/audit.csv?user=busy&from=2001-02-03&to=2001-02-03"))
                .hasSize(2001)
                .doesNotHaveDuplicates()
                .allSatisfy(row -> assertThat(row).containsEntry("participant", "'=1+1"));
        assertThat(admin.page("/audit?user=busy&to=2001-02-02&page=99"))
                .contains("100 entries", "Page 2 of 2", "Step 50.", "page=1&amp;to=2001-02-02&amp;user=busy")
                .doesNotContain("Step 51.");
        assertThat(admin.page("/audit?user=busy&kind=download")).contains("No entry fits");
        for (String query :
                List.of("from=99999-01-01", "to=2027-02-30", "user=a%00b", "kind=x", "from=2002-01-01&to=2001-01-01")) {
            assertThat(admin.get("/audit?" + query).body()).contains("aria-invalid=\"true\"");
            assertThat(admin.get("/audit.csv?" + query).statusCode()).isEqualTo(400);
        }
    }
}
