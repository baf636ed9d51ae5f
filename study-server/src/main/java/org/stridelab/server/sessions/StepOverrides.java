package org.stridelab.server.sessions;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The steps that the experimenter wants repeated or skipped. They change only under their session's lock. */
@Component
public class StepOverrides {
    public record Orders(List<Integer> repeats, List<Integer> skipped) {}

    private static final String REPEAT = "repeat";
    private static final String SKIP = "skip";

    private final JdbcClient jdbc;

    StepOverrides(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Orders of(UUID session) {
        Orders orders = new Orders(new ArrayList<>(), new ArrayList<>());
        jdbc.sql("select step, kind from step_order where session_id = ? order by step")
                .param(session)
                .query(row -> {
                    (row.getString("kind").equals(REPEAT) ? orders.repeats() : orders.skipped())
                            .add(row.getInt("step"));
                });
        return orders;
    }

    void repeat(UUID session, int step) {
        put(session, step, REPEAT);
    }

    void skip(UUID session, int step) {
        put(session, step, SKIP);
    }

    void repeated(UUID session, int step) {
        jdbc.sql("delete from step_order where session_id = ? and step = ? and kind = ?")
                .params(session, step, REPEAT)
                .update();
    }

    boolean hasChoice(UUID session, int step) {
        return jdbc.sql("select 1 from attempt_choice where session_id = ? and step = ?")
                .params(session, step)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    void forgetChoice(UUID session, int step) {
        jdbc.sql("delete from attempt_choice where session_id = ? and step = ?")
                .params(session, step)
                .update();
    }

    private void put(UUID session, int step, String kind) {
        jdbc.sql("delete from step_order where session_id = ? and step = ?")
                .params(session, step)
                .update();
        jdbc.sql("insert into step_order (session_id, step, kind) values (?, ?, ?)")
                .params(session, step, kind)
                .update();
    }
}
