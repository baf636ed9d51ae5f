package org.stridelab.server.ingest;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.server.web.Bodies;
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

    static Upload read(UUID session, HttpServletRequest request) throws IOException {
        List<SessionRecord> records = RecordStream.readAll(Bodies.read(request, RecordStream.MOST_UPLOAD_BYTES));
        if (records.size() > RecordStream.MOST_UPLOAD_RECORDS) {
            throw Refusal.tooLarge("An upload holds at most " + RecordStream.MOST_UPLOAD_RECORDS + " records.");
        }
        Map<ChunkRecord, CheckedChunk> chunks = new HashMap<>();
        for (SessionRecord record : records) {
            if (record instanceof ChunkRecord chunk) {
                chunks.put(chunk, CheckedChunk.of(chunk));
            }
        }
        // After the body, which Tomcat would otherwise take for a form where curl has called it one.
        String station = request.getParameter("resentFrom");
        String carried = request.getHeader(Heartbeat.HEADER);
        Heartbeat heartbeat = carried == null ? null : Heartbeat.ofHeader(carried);
        if (heartbeat != null && !session.equals(heartbeat.session())) {
            throw new MalformedMessageException("its heartbeat is of another session");
        }
        try {
            return new Upload(
                    session,
                    records,
                    chunks,
                    station == null ? null : UUID.fromString(station),
                    heartbeat,
                    Boolean.parseBoolean(request.getParameter("dryRun")));
        } catch (IllegalArgumentException e) {
            throw new MalformedMessageException("resentFrom must be a station's id");
        }
    }

    CheckedChunk checked(ChunkRecord record) {
        return Objects.requireNonNull(chunks.get(record));
    }
}
