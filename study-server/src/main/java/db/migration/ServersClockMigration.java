package db.migration;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Dated;
import org.stridelab.server.queries.Sql;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Puts the answers and sickness stops that stations had dated onto the server's clock, by their sessions' trials. */
public final class ServersClockMigration extends CodedMigration {
    private record Trial(Instant at, @Nullable Double clockOffsetS) implements Dated {}

    public ServersClockMigration() {
        super(19, "times");
    }

    @Override
    void migrate(Sql sql) {
        for (UUID session : sql.list(UUID.class, "select id from study_session")) {
            List<Trial> trials = sql.list(
                    row -> trial(row.getString(1)), "select opening from attempt where session_id = ?", session);
            redate(sql, session, trials, "response", "answered_at", "input_source <> 'browser'");
            redate(sql, session, trials, "session_note", "noted_at", "kind = 'SICKNESS'");
        }
    }

    private static Trial trial(String json) {
        JsonNode opening = JsonMapper.shared().readTree(json);
        JsonNode offsetS = opening.path("clockOffsetS");
        return new Trial(
                Instant.parse(opening.path("startedAt").asString()), offsetS.isNumber() ? offsetS.asDouble() : null);
    }

    private static void redate(
            Sql sql, UUID session, List<Trial> trials, String table, String column, String byStation) {
        String query = "select number, " + column + " from " + table + " where session_id = ? and " + byStation;
        String update = "update " + table + " set " + column + " = ? where number = ?";
        sql.map(Long.class, row -> Sql.instant(row, column), query, session)
                .forEach((number, at) -> sql.update(update, Dated.byNearest(trials, at), number));
    }
}
