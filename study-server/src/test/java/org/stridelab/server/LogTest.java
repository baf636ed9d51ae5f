package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.server.web.PrivateLinks;

/** What reaches standard error, with the server's own set-up and its real database. */
@ExtendWith(SharedServer.class)
class LogTest {
    private final String token = PrivateLinks.newToken();

    private static String logOf(Runnable action) {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(before);
        }
        return log.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aLinkThatFailsOrLeadsNowhereIsLoggedWithoutItsToken(Api api, StudyServer server) {
        Console guest = Console.guest(api);
        JdbcClient jdbc = SharedServer.database(server);
        String log = logOf(() -> {
            jdbc.sql("alter table consent_link rename to consent_link_away").update();
            try {
                assertThat(guest.get("/p/consent/" + token).statusCode()).isEqualTo(500);
            } finally {
                jdbc.sql("alter table consent_link_away rename to consent_link").update();
            }
            // As Tomcat writes.
            java.util.logging.Logger.getLogger("org.apache.coyote")
                    .severe("Bad target [/p/book/" + token.substring(1) + "] from %2Fp%2Fbook%2F" + token);
        });
        assertThat(log)
                .contains("GET /p/consent/*** failed", "consent_link", "Bad target [/p/book/***]")
                .doesNotContain(token.substring(1));
    }

    @Test
    void aDatabaseErrorIsLoggedWithoutTheRow(StudyServer server) {
        Throwable failure = catchThrowable(() -> SharedServer.database(server)
                .sql("insert into lab_clock (id, ahead_ms) values (2, cast(? as bigint))")
                .param("Anna Xyzzy")
                .update());
        assertThat(failure).hasMessageContaining("Xyzzy");
        String log = logOf(() -> LoggerFactory.getLogger(LogTest.class).error("It failed", failure));
        assertThat(log).contains("SQL state 2", "at org.stridelab").doesNotContain("Xyzzy");
    }
}
