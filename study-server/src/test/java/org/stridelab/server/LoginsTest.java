package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.files.Sha256;

/** What the database holds of a browser's login. */
@ExtendWith(SharedServer.class)
class LoginsTest {
    private final Api api;
    private final JdbcClient jdbc;
    private final Console admin;
    private final String key;

    LoginsTest(Api api, StudyServer server) {
        this.api = api;
        jdbc = SharedServer.database(server);
        admin = new Console(api);
        key = Sha256.hex(admin.sessionCookie());
    }

    private <T> T stored(String column, Class<T> type) {
        return jdbc.sql("select " + column + " from browser_session where sha256 = ?")
                .param(key)
                .query((row, index) -> row.getObject(1, type))
                .single();
    }

    private void store(String column, Object value) {
        jdbc.sql("update browser_session set " + column + " = ? where sha256 = ?")
                .params(value, key)
                .update();
    }

    private static OffsetDateTime inMinutes(int minutes) {
        return OffsetDateTime.now(ZoneOffset.UTC).plusMinutes(minutes);
    }

    @Test
    void pollingWritesOnceAMinuteAndALoginEndsAfterTwelveIdleHours() {
        OffsetDateTime expiry = stored("expires_at", OffsetDateTime.class);
        admin.page("/alerts");
        admin.page("/stations");
        assertThat(stored("expires_at", OffsetDateTime.class))
                .isEqualTo(expiry)
                .isBetween(inMinutes(715), inMinutes(720));

        store("expires_at", inMinutes(5));
        admin.page("/alerts");
        assertThat(stored("expires_at", OffsetDateTime.class)).isAfter(inMinutes(715));

        store("expires_at", inMinutes(-1));
        assertThat(admin.get("/").uri()).hasPath("/login");
        assertThat(jdbc.sql("select sha256 from browser_session")
                        .query(String.class)
                        .list())
                .doesNotContain(key);
    }

    @Test
    void loggingInChangesTheCookieAndLoggingOutDeletesItsRow() {
        Console guest = Console.guest(api);
        guest.page("/login");
        String before = Sha256.hex(guest.sessionCookie());
        guest.logIn("admin", SharedServer.PASSWORD);
        admin.submit("/logout");
        assertThat(jdbc.sql("select sha256 from browser_session")
                        .query(String.class)
                        .list())
                .contains(Sha256.hex(guest.sessionCookie()))
                .doesNotContain(before, key);
    }

    @Test
    void theRowIsUnreadableWithoutTheCookieAndADamagedOneOnlyLogsOut() {
        byte[] content = jdbc.sql("select content from browser_session where sha256 = ?")
                .param(key)
                .query((row, index) -> row.getBytes(1))
                .single();
        assertThat(new String(content, StandardCharsets.ISO_8859_1))
                .doesNotContain("admin", "Csrf", admin.sessionCookie());
        store("content", new byte[3]);
        assertThat(admin.get("/").uri()).hasPath("/login");
        assertThat(admin.logIn("admin", SharedServer.PASSWORD).body()).contains("Log out");
    }

    @Test
    void tokensStationsAndPrivateLinksMakeNoRow() {
        var rows = jdbc.sql("select sha256 from browser_session").query(String.class);
        var before = rows.list();
        new MadeUpStation(api).pair();
        for (String path : new String[] {"/api/v1/studies", "/p/nothing", "/actuator/health", "/assets/console.js"}) {
            api.sendAs(null, "GET", path, HttpRequest.BodyPublishers.noBody());
        }
        assertThat(rows.list()).isSubsetOf(before);
    }

    @Test
    void theLoginPageTellsOnlyWhatStillHolds() {
        Console browser = Console.guest(api);
        assertThat(browser.logIn("nobody-" + UUID.randomUUID(), "wrong").body()).contains("password is wrong");
        assertThat(browser.page("/login?wait")).doesNotContain("too many");
        browser.logIn("admin", SharedServer.PASSWORD);
        assertThat(browser.page("/login?error&wait&logout"))
                .doesNotContain("password is wrong", "too many", "logged out");
        assertThat(browser.submit("/logout").body()).contains("You are logged out");
    }
}
