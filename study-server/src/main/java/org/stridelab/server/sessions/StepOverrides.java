package org.stridelab.server.sessions;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.stridelab.server.queries.Sql;

/** The steps that the experimenter wants repeated or skipped. They change only under their session's lock. */
@Component
public record StepOverrides(Sql sql) {
    public record Overrides(List<Integer> repeats, List<Integer> skipped) {}

    private static final String REPEAT = "repeat";
    private static final String SKIP = "skip";

    public Overrides of(UUID session) {
        Overrides overrides = new Overrides(new ArrayList<>(), new ArrayList<>());
        sql.statement("select step, kind from step_order where session_id = ? order by step", session)
                .query(row -> {
                    (row.getString("kind").equals(REPEAT) ? overrides.repeats() : overrides.skipped())
                            .add(row.getInt("step"));
                });
        return overrides;
    }

    void repeat(UUID session, int step) {
        put(session, step, REPEAT);
    }

    void skip(UUID session, int step) {
        put(session, step, SKIP);
    }

    void repeated(UUID session, int step) {
        sql.update("delete from step_order where session_id = ? and step = ? and kind = ?", session, step, REPEAT);
    }

    boolean hasChoice(UUID session, int step) {
        return sql.exists("select 1 from attempt_choice where session_id = ? and step = ?", session, step);
    }

    void forgetChoice(UUID session, int step) {
        sql.update("delete from attempt_choice where session_id = ? and step = ?", session, step);
    }

    private void put(UUID session, int step, String kind) {
        sql.update("delete from step_order where session_id = ? and step = ?", session, step);
        sql.update("insert into step_order (session_id, step, kind) values (?, ?, ?)", session, step, kind);
    }
}
