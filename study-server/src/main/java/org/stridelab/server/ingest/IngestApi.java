package org.stridelab.server.ingest;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.web.BodyLimit;
import org.stridelab.server.web.Downloads;
import org.stridelab.server.web.JsonReplies;
import org.stridelab.server.web.Refusal;

@RestController
@RequestMapping("/api/v1")
record IngestApi(
        Ingest ingest,
        Attempts attempts,
        Sessions sessions,
        ChunkStore chunks,
        Replays replays,
        Installation installation) {
    /** {@code difference} is empty if there is none. */
    record Verification(int frames, String difference) {}

    @PostMapping("/sessions/{session}/records")
    @BodyLimit(RecordStream.MAX_UPLOAD_BYTES)
    void upload(
            @PathVariable UUID session,
            Viewer caller,
            @RequestBody byte[] records,
            @RequestParam @Nullable UUID resentFrom,
            @RequestParam(defaultValue = "false") boolean dryRun,
            @RequestHeader(Heartbeat.HEADER) @Nullable String heartbeat,
            @RequestHeader(Receipt.RESTORE_HEADER) @Nullable String known,
            HttpServletResponse response)
            throws IOException {
        Upload upload = Upload.read(session, records, resentFrom, heartbeat, dryRun);
        String restore = installation.restoreName();
        JsonReplies.message(
                response,
                restore == null || known == null || known.equals(restore)
                        ? ingest.store(upload, caller)
                        : new Receipt(0, 0, null, restore));
    }

    @GetMapping("/attempts/{id}/recording")
    void recording(@PathVariable UUID id, HttpServletResponse response) throws IOException {
        Attempt attempt = attempts.require(id);
        requireIntact(id);
        OutputStream out =
                Downloads.begin(response, RecordStream.MEDIA_TYPE, id + ".recording", "the recording of an attempt");
        out.write(RecordStream.encodeAll(List.of(sessions.plan(attempt.session()), attempt.opening())));
        chunks.forEach(id, chunk -> write(chunk, out));
        Optional.ofNullable(attempt.closing()).ifPresent(closing -> write(closing, out));
    }

    @PostMapping("/attempts/{id}/verification")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void verified(@PathVariable UUID id, @RequestBody Verification found) {
        ReplayState state = found.difference().isEmpty() ? ReplayState.VERIFIED : ReplayState.FAILED;
        replays.settle(id, found.frames(), new Replayer.Finding(state, found.difference()));
    }

    /** Once the download has begun it can only break off, which a client cannot tell from a network's failure. */
    private void requireIntact(UUID attempt) {
        try {
            chunks.forEach(attempt, chunk -> {});
        } catch (IllegalStateException damage) {
            throw Refusal.conflict(damage.getMessage() + ".");
        }
    }

    private static void write(SessionRecord record, OutputStream out) {
        try {
            out.write(RecordStream.encode(record));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
