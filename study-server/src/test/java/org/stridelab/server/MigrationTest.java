package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.storage.Storage;

@ExtendWith(SharedServer.class)
class MigrationTest {
    /** Each after those that it refers to. */
    private static final List<String> FIRST_TABLES = List.of(
            "account",
            "api_token",
            "study",
            "protocol_version",
            "participant",
            "participant_contact",
            "study_session",
            "session_plan",
            "session_pulse",
            "session_command",
            "step_event",
            "attempt",
            "chunk",
            "chunk_events");

    private Postgres postgres;

    @AfterEach
    void dropTheDatabase() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @Test
    void aDatabaseOfTheFirstVersionOpensWholeAndItsSessionGoesOn(Api api, StudyServer shared, @TempDir Path data)
            throws IOException {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "real", "P1", "P2", "P3", "P4").expect(201);
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        api.upload(plan, new MadeUpAttempt(plan, 0, station, 3).all()).expect(200);
        api.takeSession(study, "P2", UUID.randomUUID());
        api.withdraw(study, "P2").expect(204);
        api.takeSession(study, "P3", UUID.randomUUID());
        JdbcClient from = SharedServer.database(shared);

        if (SharedServer.isOnPostgres()) {
            postgres = Postgres.newDatabase();
            writeFirstVersion(from, postgres.url(), postgres.user(), postgres.password());

        } else {
            writeFirstVersion(from, "jdbc:h2:" + data.resolve("stridelab"), "stridelab", "");
        }

        try (StudyServer server = StudyServer.start(
                new ServerOptions(postgres == null ? new Storage(data, Map.of()) : postgres.storage(data))
                        .listenOn("127.0.0.1", 0)
                        .token(Api.TOKEN))) {
            Api migrated = new Api(server.address());
            for (String table : List.of("participants", "trials", "stages", "events", "frames")) {
                assertThat(migrated.rows(study, table, "real")).isNotEmpty().isEqualTo(api.rows(study, table, "real"));
            }
            assertThat(Api.columns(migrated.rows(study, "participants", "real"), "participant", "replaces", "reached"))
                    .as("who got a freed order was not stored then")
                    .contains("P3 P2 started", "P4  enrolled");
            assertThat(Api.columns(migrated.rows(study, "notes", "real"), "participant", "kind", "text"))
                    .containsExactly("P2 withdrawal typed by hand");
            assertThat(new Desk(migrated, study).text("/participant?code=P1")).contains("Daytime phone 020 7946 0958");
            assertThat(new Console(migrated).page("/")).contains(study);
            assertThat(server.context()
                            .getBean(JdbcClient.class)
                            .sql("select station_id from session_holder where session_id = ?")
                            .param(plan.session())
                            .query(UUID.class)
                            .list())
                    .containsExactly(station);
            assertThat(migrated.takeSession(study, "P1", station).nextStep()).isEqualTo(1);
        }
    }

    private static void writeFirstVersion(JdbcClient from, String url, String user, String password) {
        try (SingleConnectionDataSource source = new SingleConnectionDataSource(url, user, password, true)) {
            Flyway.configure()
                    .dataSource(url, user, password)
                    .target("1")
                    .load()
                    .migrate();
            JdbcClient to = JdbcClient.create(source);
            for (String table : FIRST_TABLES) {
                List<String> columns = to.sql("select column_name from information_schema.columns"
                                + " where table_schema = current_schema and lower(table_name) = ?")
                        .param(table)
                        .query(String.class)
                        .list();
                String names = String.join(", ", columns);
                String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
                for (Map<String, Object> row :
                        from.sql("select " + names + " from " + table).query().listOfRows()) {
                    to.sql("insert into " + table + " (" + names + ") values (" + marks + ")")
                            .params(row.values().toArray())
                            .update();
                }
            }
            to.sql("update participant set details = ? where code = 'P1'")
                    .param("{\"Daytime phone\": \"020 7946 0958\"}")
                    .update();
            to.sql("update participant set withdrawal_reason = 'typed by hand' where withdrawn_at is not null")
                    .update();
        }
    }
}
