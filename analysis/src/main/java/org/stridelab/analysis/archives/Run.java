package org.stridelab.analysis.archives;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.TrialClock;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;

/**
 * An attempt, with its row of the table of trials.
 *
 * @param number its place among its session's attempts, from 1
 */
record Run(CohortData data, CohortData.Attempt attempt, int number, DataTable.Row row) {
    /** Its frames and events are on one clock, which starts at its first tick and runs on in pauses. */
    double seconds() {
        TrialClock clock = new TrialClock(attempt.opening());
        int[] ticks = {attempt.frames()};
        data.forEachEvent(attempt, event -> {
            clock.microsOf(event);
            ticks[0] = Math.max(ticks[0], event.tick());
        });
        return clock.microsOf(ticks[0]) / 1e6;
    }

    void forEachFrame(ObjDoubleConsumer<Frame> action) {
        TrialClock clock = new TrialClock(attempt.opening());
        data.forEachChunk(
                attempt,
                chunk -> clock.forEachFrame(chunk, (tick, micros, frame) -> action.accept(frame, micros / 1e6)));
    }

    void forEachEvent(ObjDoubleConsumer<TrialEvent> action) {
        TrialClock clock = new TrialClock(attempt.opening());
        data.forEachEvent(attempt, event -> action.accept(event, clock.microsOf(event) / 1e6));
    }

    /** Each session's in the order of its plan. Only a repeat, which can come after later trials, is placed by the clock. */
    static Map<CohortData.Session, List<Run>> bySession(CohortData data, DataTable trials) {
        Map<CohortData.Session, List<Run>> sessions = new LinkedHashMap<>();
        Iterator<DataTable.Row> rows = trials.rows().iterator();
        for (CohortData.Attempt attempt : data.attempts()) {
            sessions.computeIfAbsent(attempt.session(), unused -> new ArrayList<>())
                    .add(new Run(data, attempt, 0, rows.next()));
        }
        for (List<Run> runs : sessions.values()) {
            for (int index = runs.size() - 2; index >= 0; index--) {
                for (int at = index; at + 1 < runs.size() && runs.get(at).repeatsAfter(runs.get(at + 1)); at++) {
                    Collections.swap(runs, at, at + 1);
                }
            }
            for (int index = 0; index < runs.size(); index++) {
                runs.set(index, new Run(data, runs.get(index).attempt, index + 1, runs.get(index).row));
            }
        }
        return sessions;
    }

    /** By the server's clock where the offset was measured, which holds when a station's jumps or the station changes. */
    Instant began() {
        return attempt.opening().startByServersClock();
    }

    private boolean repeatsAfter(Run other) {
        return attempt.number() > 1
                && attempt.opening().step() != other.attempt.opening().step()
                && began().isAfter(other.began());
    }
}
