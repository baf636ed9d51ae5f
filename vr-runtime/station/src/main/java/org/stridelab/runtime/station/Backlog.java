package org.stridelab.runtime.station;

import java.io.BufferedInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;

/** The part of one journal that the server has not acknowledged. A note beside the journal says where that starts. */
final class Backlog {
    /** Records to send, and where in the journal they end. */
    record Batch(List<SessionRecord> records, long endsAt) {}

    private static final int MOST_BATCH_RECORDS = 200;
    private static final int MOST_BATCH_BYTES = RecordStream.MAX_UPLOAD_BYTES / 2;

    private final Disk disk;
    private final Path journal;
    private final UUID session;
    private final @Nullable SessionPlan plan;
    private final LongSupplier syncedBytes;
    private final BooleanSupplier closed;
    private long acknowledgedBytes;
    private boolean startedOver;

    /** The plan is null where a damaged journal has lost it. */
    Backlog(
            Disk disk,
            Path journal,
            UUID session,
            @Nullable SessionPlan plan,
            LongSupplier syncedBytes,
            BooleanSupplier closed) {
        this.disk = disk;
        this.journal = journal;
        this.session = session;
        this.plan = plan;
        this.syncedBytes = syncedBytes;
        this.closed = closed;
        acknowledgedBytes = acknowledgedBytes(journal);
    }

    static void forgetWhatWasSent(Path journal) throws IOException {
        Files.deleteIfExists(noteOf(journal));
    }

    Path journal() {
        return journal;
    }

    UUID session() {
        return session;
    }

    boolean concerns(String study, String participant) {
        return plan != null && plan.study().equals(study) && plan.participant().equalsIgnoreCase(participant.strip());
    }

    long syncedBytes() {
        return syncedBytes.getAsLong();
    }

    boolean isEmpty() {
        return acknowledgedBytes >= syncedBytes.getAsLong();
    }

    boolean isClosed() {
        return closed.getAsBoolean();
    }

    boolean isFinished() {
        return isClosed() && isEmpty();
    }

    Batch nextBatch() throws IOException {
        return batchOf(journal, acknowledgedBytes, syncedBytes.getAsLong());
    }

    static Batch batchOf(Path journal, long from, long end) throws IOException {
        List<SessionRecord> records = new ArrayList<>();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(journal))) {
            in.skipNBytes(from);
            RecordStream stream = new RecordStream(in, from);
            while (stream.position() < end
                    && records.size() < MOST_BATCH_RECORDS
                    && stream.position() - from < MOST_BATCH_BYTES) {
                SessionRecord record = stream.next();
                if (record == null) {
                    throw new EOFException(journal + " is shorter than it was");
                }
                if (!(record instanceof SessionPlan)
                        && !(record instanceof ChunkRecord chunk && chunk.kind() == ChunkRecord.Kind.FRAGMENT)) {
                    records.add(record);
                }
            }
            return new Batch(records, stream.position());
        }
    }

    /** The note is not synced: if it is lost, the records are merely sent again. So a full disk holds up no upload. */
    void acknowledge(Batch batch) throws IOException {
        acknowledgedBytes = batch.endsAt();
        if (!batch.records().isEmpty()) {
            try {
                write(noteOf(journal), acknowledgedBytes + "\n", false);
            } catch (IOException e) {
                forgetWhatWasSent(journal);
            }
        }
    }

    /** Marks the journal, so that it is kept apart even if the station restarts before it is through. */
    void noteRefusal(String reason) throws IOException {
        write(refusalsOf(journal), reason + "\n", true);
    }

    boolean hadRefusals() {
        return Files.exists(refusalsOf(journal));
    }

    /** A server whose files were put back from a copy refuses chunks whose opening it has lost; sending all again mends that. */
    boolean startOverOnceIfRefused() throws IOException {
        if (startedOver || !hadRefusals()) {
            return false;
        }
        startedOver = true;
        forgetWhatWasSent(journal);
        Files.delete(refusalsOf(journal));
        acknowledgedBytes = acknowledgedBytes(journal);
        return true;
    }

    Path moveTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.deleteIfExists(noteOf(journal));
        Path moved = Files.move(journal, folder.resolve(journal.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        if (hadRefusals()) {
            Files.move(refusalsOf(journal), refusalsOf(moved), StandardCopyOption.REPLACE_EXISTING);
        }
        return moved;
    }

    static long acknowledgedBytes(Path journal) {
        try {
            String note = Files.readString(noteOf(journal));
            return note.endsWith("\n")
                    ? Math.max(RecordStream.header().length, Long.parseLong(note.strip()))
                    : RecordStream.header().length;
        } catch (IOException | NumberFormatException e) {
            return RecordStream.header().length;
        }
    }

    private void write(Path note, String text, boolean append) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream(note.toFile(), append))) {
            disk.write(out, text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Path noteOf(Path journal) {
        return journal.resolveSibling(journal.getFileName() + ".sent");
    }

    private static Path refusalsOf(Path journal) {
        return journal.resolveSibling(journal.getFileName() + ".refusals");
    }
}
