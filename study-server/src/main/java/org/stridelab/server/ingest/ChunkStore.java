package org.stridelab.server.ingest;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.server.queries.Sql;

/** The chunks' tables. Chunks are many, small and never changed. */
@Component
public record ChunkStore(Sql sql) {
    record Stored(int number, String sha256, int firstTick, int frames) {}

    private static final int CHUNKS_PER_QUERY = 60;

    private static final ChunkRows<ChunkRecord> ROWS =
            new ChunkRows<>("chunk", "number, sha256", "content", CHUNKS_PER_QUERY, ChunkStore::intact);

    /** Gives the chunks in order, a few megabytes in memory at a time. One that has rotted is an error. */
    public void forEach(UUID attempt, Consumer<ChunkRecord> action) {
        ROWS.forEach(sql, attempt, action);
    }

    /** The numbers up to the declared count that have not come. */
    public List<Integer> missing(TrialClosing closing) {
        Set<Integer> present =
                stored(closing.attempt()).stream().map(Stored::number).collect(Collectors.toSet());
        return IntStream.rangeClosed(1, closing.chunks())
                .boxed()
                .filter(number -> !present.contains(number))
                .toList();
    }

    Optional<String> hash(UUID attempt, int number) {
        return sql.find(String.class, "select sha256 from chunk where attempt_id = ? and number = ?", attempt, number);
    }

    List<Stored> stored(UUID attempt) {
        return sql.list(
                Stored.class,
                "select number, sha256, first_tick as firstTick, frames from chunk where attempt_id = ? order by number",
                attempt);
    }

    void add(Upload.CheckedChunk chunk) {
        ChunkRecord record = chunk.record();
        sql.update(
                "insert into chunk (attempt_id, number, sha256, first_tick, frames, content) values (?, ?, ?, ?, ?, ?)",
                record.attempt(),
                record.number(),
                chunk.sha256(),
                chunk.firstTick(),
                chunk.frames(),
                record.content());
        if (chunk.eventCount() > 0) {
            sql.update(
                    "insert into chunk_events (attempt_id, number, events) values (?, ?, ?)",
                    record.attempt(),
                    record.number(),
                    chunk.events());
        }
    }

    private static ChunkRecord intact(UUID attempt, ResultSet row) throws SQLException {
        ChunkRecord record =
                new ChunkRecord(ChunkRecord.Kind.SEALED, attempt, row.getInt("number"), row.getBytes("content"));
        if (!record.sha256().equals(row.getString("sha256"))) {
            throw new IllegalStateException(
                    "Chunk " + record.number() + " of attempt " + attempt + " is damaged in the database");
        }
        return record;
    }
}
