package org.stridelab.server.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.server.queries.GivenIds;
import org.stridelab.server.queries.Sql;

/** Reads attempts' events in order, one chunk's at a time, since an attempt's may not fit in memory. */
@Component
public record StoredEvents(Sql sql) {
    private record OfChunk(int number, String json) {}

    private static final int CHUNKS_PER_PAGE = 1000;

    private static final ChunkRows<OfChunk> ROWS = new ChunkRows<>(
            "chunk_events",
            "number",
            "events",
            CHUNKS_PER_PAGE,
            (attempt, row) -> new OfChunk(row.getInt("number"), row.getString("events")));

    public void forEach(UUID attempt, Consumer<TrialEvent> action) {
        forEach(attempt, number -> true, action);
    }

    /** Those of some chunks. */
    public void forEach(UUID attempt, IntPredicate chunks, Consumer<TrialEvent> action) {
        ROWS.forEach(sql, attempt, chunk -> {
            if (chunks.test(chunk.number())) {
                parse(chunk.json(), action);
            }
        });
    }

    /**
     * Gives each attempt's events to a new {@code F}, and then hands that to {@code done}. An attempt without any is passed
     * over. It takes one query, and more only for an attempt in which some chunk has unusually many events.
     */
    public <F extends Consumer<TrialEvent>> void fold(
            UUID[] attempts, Function<UUID, F> begin, BiConsumer<UUID, F> done) {
        List<UUID> large = new ArrayList<>();
        // H2 keeps a number of rows in memory that suits the heap only if they are small.
        sql.statement("select attempt_id, " + ROWS.ifSmall("events") + " from "
                        + GivenIds.in("chunk_events", "attempt_id") + " order by attempt_id, number")
                .param(attempts)
                .withFetchSize(CHUNKS_PER_PAGE)
                .query(row -> {
                    for (boolean more = row.next(); more; ) {
                        UUID attempt = row.getObject(1, UUID.class);
                        F fold = begin.apply(attempt);
                        boolean whole = true;
                        for (; more && attempt.equals(row.getObject(1, UUID.class)); more = row.next()) {
                            String json = row.getString(2);
                            if (json == null) {
                                whole = false;
                            } else if (whole) {
                                parse(json, fold);
                            }
                        }
                        if (whole) {
                            done.accept(attempt, fold);
                        } else {
                            large.add(attempt);
                        }
                    }
                    return large;
                });
        for (UUID attempt : large) {
            F fold = begin.apply(attempt);
            forEach(attempt, fold);
            done.accept(attempt, fold);
        }
    }

    private static void parse(String json, Consumer<TrialEvent> action) {
        for (TrialEvent event : Messages.read(json, TrialEvent[].class)) {
            action.accept(event);
        }
    }
}
