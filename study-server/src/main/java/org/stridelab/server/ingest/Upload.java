package org.stridelab.server.ingest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.server.web.Refusal;

/**
 * One request's records.
 *
 * @param resentFrom the station whose journal is being sent again; null for a station's own upload
 * @param heartbeat the one that a live chunk carries
 * @param dryRun whether the caller only wants to know what the server has
 */
record Upload(
        UUID session,
        List<SessionRecord> records,
        Map<ChunkRecord, CheckedChunk> chunks,
        @Nullable UUID resentFrom,
        @Nullable Heartbeat heartbeat,
        boolean dryRun) {
    /** What storing needs to know of a chunk. Finding that out is most of the work, so it is done before any lock is taken. */
    record CheckedChunk(
            ChunkRecord record, String sha256, int firstTick, int frames, int channels, int eventCount, String events) {
        static CheckedChunk of(ChunkRecord record) {
            if (record.kind() == ChunkRecord.Kind.FRAGMENT) {
                throw new MalformedMessageException("fragments of chunks stay in the journal, and are not uploaded");
            }
            Chunk chunk = record.decodeNew();
            return new CheckedChunk(
                    record,
                    record.sha256(),
                    chunk.firstTick(),
                    chunk.frames().size(),
                    chunk.frames().isEmpty() ? 0 : chunk.frames().get(0).channels(),
                    chunk.events().size(),
                    chunk.events().isEmpty() ? "" : Messages.toText(chunk.events()));
        }
    }

    static Upload read(UUID session, byte[] body, @Nullable UUID resentFrom, @Nullable String carried, boolean dryRun) {
        List<SessionRecord> records = RecordStream.readAll(body);
        if (records.size() > RecordStream.MAX_UPLOAD_RECORDS) {
            throw Refusal.tooLarge("An upload holds at most " + RecordStream.MAX_UPLOAD_RECORDS + " records.");
        }
        Map<ChunkRecord, CheckedChunk> chunks = new HashMap<>();
        for (SessionRecord record : records) {
            if (record instanceof ChunkRecord chunk) {
                chunks.put(chunk, CheckedChunk.of(chunk));
            }
        }

        Heartbeat heartbeat = carried == null ? null : Heartbeat.ofHeader(carried);
        if (heartbeat != null && !session.equals(heartbeat.session())) {
            throw new MalformedMessageException("its heartbeat is of another session");
        }
        return new Upload(session, records, chunks, resentFrom, heartbeat, dryRun);
    }

    CheckedChunk checked(ChunkRecord record) {
        return Objects.requireNonNull(chunks.get(record));
    }
}
