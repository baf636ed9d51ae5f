package org.stridelab.server.sessions;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.wire.Resumption;

/** Gathers what a station must know of a session's past. */
@Component
record Resumptions(StepOverrides orders, JdbcClient jdbc) {
    Map<String, String> answersAt(UUID session, int step) {
        Map<String, String> answers = new HashMap<>();
        jdbc.sql("select item, answer from response where session_id = ? and step = ? and not late order by number")
                .params(session, step)
                .query(row -> {
                    answers.put(row.getString("item"), row.getString("answer"));
                });
        // An answer that was taken back in the browser must be asked for again.
        answers.values().removeIf(String::isEmpty);
        return answers;
    }

    Resumption of(StudySession session) {
        Map<String, String> answers = answersAt(session.id(), session.nextStep());
        Map<Integer, Double> lapsS = new HashMap<>();
        LongAdder ticks = new LongAdder();
        jdbc.sql("select step, status, late, frames from attempt where session_id = ? order by step, number")
                .param(session.id())
                .query(row -> {
                    String status = row.getString("status");
                    ticks.add(row.getInt("frames"));
                    if (!row.getBoolean("late")
                            && Stream.of(Outcome.values())
                                    .anyMatch(outcome -> outcome.finishesStep()
                                            && outcome.label().equals(status))) {
                        lapsS.put(row.getInt("step"), Ticks.seconds(row.getDouble("frames")));
                    }
                });
        double ratedAtS = jdbc
                .sql("select rating from sickness_rating where session_id = ?")
                .param(session.id())
                .query((row, index) -> Messages.read(row.getString(1), SicknessRating.class))
                .list()
                .stream()
                .mapToDouble(SicknessRating::exposureS)
                .max()
                .orElse(0);
        StepOverrides.Orders standing = orders.of(session.id());
        return new Resumption(
                standing.repeats(), standing.skipped(), answers, lapsS, Ticks.seconds(ticks.doubleValue()), ratedAtS);
    }
}
