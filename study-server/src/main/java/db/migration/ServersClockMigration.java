package db.migration;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.session.Dated;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Puts the answers and sickness stops that stations had dated onto the server's clock, by their sessions' trials. */
public final class ServersClockMigration extends CodedMigration {
    private record Trial(Instant at, @Nullable Double clockOffsetS) implements Dated {}

    public ServersClockMigration() {
        super(19, "times");
    }

    @Override
    void migrate(JdbcClient jdbc) {
        for (UUID session : jdbc.sql("select id from study_session")
                .query((row, index) -> row.getObject(1, UUID.class))
                .list()) {
            List<Trial> trials = jdbc.sql("select opening from attempt where session_id = ?")
                    .param(session)
                    .query((row, index) -> trial(row.getString(1)))
                    .list();
            redate(jdbc, session, trials, "response", "answered_at", "input_source <> 'browser'");
            redate(jdbc, session, trials, "session_note", "noted_at", "kind = 'SICKNESS'");
        }
    }

    private static Trial trial(String json) {
        JsonNode opening = JsonMapper.shared().readTree(json);
        JsonNode offsetS = opening.path("clockOffsetS");
        return new Trial(
                Instant.parse(opening.path("startedAt").asString()), offsetS.isNumber() ? offsetS.asDouble() : null);
    }

    private static void redate(
            JdbcClient jdbc, UUID session, List<Trial> trials, String table, String column, String byStation) {
        jdbc.sql("select number, " + column + " from " + table + " where session_id = ? and " + byStation)
                .param(session)
                .query((row, index) -> Map.entry(
                        row.getLong(1), row.getObject(2, OffsetDateTime.class).toInstant()))
                .list()
                .forEach(row -> jdbc.sql("update " + table + " set " + column + " = ? where number = ?")
                        .params(Dated.byNearest(trials, row.getValue()).atOffset(ZoneOffset.UTC), row.getKey())
                        .update());
    }
}
