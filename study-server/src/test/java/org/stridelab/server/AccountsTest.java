package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

@ExtendWith(SharedServer.class)
class AccountsTest {
    private static final String WRONG = "The user name or the password is wrong";

    private final Api api;
    private final JdbcClient jdbc;
    private final Console admin;

    AccountsTest(Api api, StudyServer server) {
        this.api = api;
        jdbc = server.context().getBean(JdbcClient.class);
        admin = new Console(api);
    }

    /** All tests come from one address. */
    @AfterEach
    void forgetFailures() {
        jdbc.sql("delete from login_failure").update();
    }

    private HttpResponse<String> strangerTries(String name, String password) {
        return Console.guest(api).logIn(name, password);
    }

    private static void expectLoggedOut(Console console) {
        assertThat(console.get("/").uri()).hasPath("/login");
    }

    @Test
    void aNewAccountGetsAPasswordThatIsShownOnceAndItsNameMayBeTypedAsATabletDoes() {
        String password = Colleague.secretIn(admin.submit("/accounts", "username", " Ada.L ", "role", "analyst"));
        assertThat(admin.page("/accounts/ada.l")).doesNotContain(password);
        assertThat(new Console(api, "Ada.l ", password).page("/"))
                .contains(">ada.l<")
                .doesNotContain("/stations", "/accounts", "/audit");
        assertThat(admin.submit("/accounts", "username", "ADA.L", "role", "administrator")
                        .body())
                .contains("exists already", "value=\"ADA.L\"");
    }

    @Test
    void aBadAccountIsRefusedFieldByField() {
        for (String name : List.of("", "..", "a b", "a\0", "<b>", "é", "a".repeat(41))) {
            HttpResponse<String> page =
                    admin.submit("/accounts", "username", name, "role", "boss", "password", "short");
            assertThat(page.statusCode()).isEqualTo(400);
            assertThat(page.body()).contains("id=\"username-error\"", "id=\"role-error\"", "at least 10");
        }
        for (String password : List.of("眩晕ab".repeat(10), "aaaaaaaaaaaa", "long-enough", "one two\0three")) {
            assertThat(admin.submit("/accounts", "username", "long-enough", "role", "analyst", "password", password)
                            .body())
                    .contains("id=\"password-error\"");
        }
        assertThat(admin.get("/accounts/long-enough").statusCode()).isEqualTo(404);
        assertThat(strangerTries("ad\0min", "x".repeat(5000)).body()).contains(WRONG);
    }

    @Test
    void whoeverCreatesAStudyIsItsTeamAndCannotLeaveItWithoutAnExperimenter() {
        Colleague first = new Colleague(api, admin, "experimenter");
        Colleague second = new Colleague(api, admin, "experimenter");
        String study = "of-" + first.name;
        String team = "/studies/" + study + "/team";
        first.send("POST", "/studies", Api.studyFile(study, Api.conditions(2))).expect(201);
        assertThat(first.get("/studies").json().findValuesAsString("id")).containsExactly(study);
        assertThat(second.get("/studies").json()).isEmpty();
        assertThat(first.console
                        .submit(team + "/remove", "username", first.name)
                        .body())
                .contains("only experimenter");
        assertThat(first.console.submit(team, "username", "no\0body").statusCode())
                .isEqualTo(400);

        first.console.submit(team, "username", second.name);
        second.get("/studies/" + study).expect(200);
        second.console.submit(team + "/remove", "username", first.name);
        first.get("/studies/" + study).expect(404);
        assertThat(first.console.get(team).statusCode()).isEqualTo(404);
    }

    @Test
    void aNewRoleAndDisablingReachLoginsAndTokensAtOnce() {
        Colleague colleague = new Colleague(api, admin, "experimenter");
        String account = "/accounts/" + colleague.name;
        colleague.get("/stations").expect(200);
        admin.submit(account + "/role", "role", "analyst");
        colleague.get("/stations").expect(403);
        assertThat(colleague.console.get("/stations").statusCode()).isEqualTo(403);

        admin.submit(account + "/disable");
        colleague.get("/studies").expect(401);
        assertThat(strangerTries(colleague.name, Colleague.PASSWORD).body()).contains(WRONG);
        admin.submit(account + "/enable");
        expectLoggedOut(colleague.console);
        colleague.get("/studies").expect(200);
    }

    @Test
    void aNewPasswordEndsTheOtherLoginsAndAResetEndsAll() {
        Colleague colleague = new Colleague(api, admin, "analyst");
        Console elsewhere = new Console(api, colleague.name, Colleague.PASSWORD);
        colleague.token();
        String next = "another long way";
        assertThat(colleague
                        .console
                        .submit("/account/password", "current", "guess", "password", next, "again", "other")
                        .body())
                .contains("not your present password", "differs");
        elsewhere.page("/account");

        colleague.console.submit(
                "/account/password",
                "current",
                Colleague.PASSWORD,
                "password",
                next,
                "again",
                next,
                "keepTokens",
                true);
        assertThat(colleague.console.page("/account")).contains("Change your password");
        expectLoggedOut(elsewhere);
        colleague.get("/studies").expect(200);

        admin.submit("/accounts/" + colleague.name + "/role", "role", "experimenter");
        String feed = feedOf(colleague.console);
        String reset = Colleague.secretIn(admin.submit("/accounts/" + colleague.name + "/password"));
        assertThat(Console.guest(api).get(feed).statusCode()).isEqualTo(404);
        expectLoggedOut(colleague.console);
        colleague.get("/studies").expect(401);
        assertThat(strangerTries(colleague.name, next).body()).contains(WRONG);

        Console again = new Console(api, colleague.name, reset);
        String token = Colleague.secretIn(again.submit("/tokens", "name", "new"));
        again.submit("/account/password", "current", reset, "password", next, "again", next);
        api.sendAs(token, "GET", "/api/v1/studies", HttpRequest.BodyPublishers.noBody())
                .expect(401);
    }

    @Test
    void guessesMustWaitWhetherOrNotTheNameExistsButTheUsualBrowserNeedNot() {
        Colleague colleague = new Colleague(api, admin, "analyst");
        for (String name : List.of(colleague.name, "nobody-at-all")) {
            assertThat(Api.atOnce(7, i -> strangerTries(name, "guess " + i).statusCode()))
                    .containsExactlyInAnyOrder(200, 200, 200, 200, 200, 429, 429);
            assertThat(strangerTries(name, Colleague.PASSWORD).body()).contains("Wait a minute");
        }
        colleague.console.submit("/logout");
        assertThat(colleague.console.logIn(colleague.name, Colleague.PASSWORD).body())
                .contains("Log out");
        assertThat(strangerTries(colleague.name, Colleague.PASSWORD).statusCode())
                .isEqualTo(429);

        jdbc.sql("update login_failure set failed_at = ?")
                .param(OffsetDateTime.now(ZoneOffset.UTC).minusSeconds(61))
                .update();
        assertThat(strangerTries("nobody-at-all", "one more").body()).contains(WRONG);
        assertThat(strangerTries("nobody-at-all", "and another").statusCode()).isEqualTo(429);
        assertThat(strangerTries(colleague.name, Colleague.PASSWORD).body()).contains("Log out");
    }

    @Test
    void anAddressThatTriesManyNamesMustWait() {
        forgetFailures();
        for (int i = 0; i < 20; i++) {
            assertThat(strangerTries("name" + i, "x".repeat(80)).body()).contains(WRONG);
        }
        HttpResponse<String> refused = strangerTries("admin", SharedServer.PASSWORD);
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(List.of(refused.previousResponse().orElseThrow(), refused))
                .allSatisfy(reply ->
                        assertThat(reply.headers().firstValue("Retry-After")).contains("60"));
    }

    @Test
    @Tag(SharedServer.RUN_ONCE)
    void anAdministratorAlwaysRemainsAndAResetAtTheStartGetsTheLabBackIn(@TempDir Path data) throws IOException {
        ServerOptions options = new ServerOptions(data).listenOn("127.0.0.1", 0).token(Api.TOKEN);
        Console loggedIn;
        String token;
        String feed;
        try (StudyServer server = StudyServer.start(options.adminPassword(SharedServer.PASSWORD, false))) {
            Api lab = new Api(server.address());
            Console first = new Console(lab);
            assertThat(first.submit("/accounts/admin/disable").body()).contains("only administrator");
            assertThat(first.submit("/accounts/admin/role", "role", "analyst").body())
                    .contains("only administrator");

            token = Colleague.secretIn(first.submit("/tokens", "name", "old"));
            feed = feedOf(first);
            Colleague second = new Colleague(lab, first, "administrator");
            List<Integer> steppedDown = Api.atOnce(
                    2,
                    i -> (i == 0 ? first : second.console)
                            .submit("/accounts/" + (i == 0 ? "admin" : second.name) + "/role", "role", "analyst")
                            .statusCode());
            assertThat(steppedDown).containsExactlyInAnyOrder(200, 409);
            if (steppedDown.get(0) != 200) {
                first.submit("/accounts/" + second.name + "/role", "role", "administrator");
                first.submit("/accounts/admin/role", "role", "analyst");
            }
            second.console.submit("/accounts/admin/disable");
            expectLoggedOut(first);
            lab.createStudy(Api.conditions(2));
            IntStream.range(0, 5).forEach(i -> Console.guest(lab).logIn("admin", "x".repeat(80)));
            loggedIn = second.console;
        }
        try (StudyServer server = StudyServer.start(options.adminPassword("back in", true))) {
            assertThat(loggedIn.at(new Api(server.address())).page("/"))
                    .as("a login outlasts a restart")
                    .contains("Log out");
            assertThat(new Console(new Api(server.address()), "admin", "back in").page("/accounts"))
                    .contains("New account");
            Api lab = new Api(server.address());
            lab.sendAs(token, "GET", "/api/v1/backup.zip", HttpRequest.BodyPublishers.noBody())
                    .expect(401);
            assertThat(Console.guest(lab).get(feed).statusCode()).isEqualTo(404);
        }
    }

    private static String feedOf(Console owner) {
        String feed = Diary.found(
                        "(/p/calendar/\\w+\\.ics)",
                        owner.submit("/schedule/feed").body())
                .get(0);
        assertThat(owner.get(feed).statusCode()).isEqualTo(200);
        return feed;
    }
}
