package org.stridelab.runtime.journal;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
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
public final class Backlog {
    /** Records to send, and where in the journal they end. */
    public record Batch(List<SessionRecord> records, long endsAt) {}

    private static final int MAX_BATCH_RECORDS = 200;
    private static final int MAX_BATCH_BYTES = RecordStream.MAX_UPLOAD_BYTES / 2;

    private static final String SENT = ".sent";
    private static final String REFUSALS = ".refusals";

    private final Storage storage;
    private final String journal;
    private final UUID session;
    private final @Nullable SessionPlan plan;
    private final LongSupplier syncedBytes;
    private final BooleanSupplier closed;
    private long acknowledgedBytes;
    private boolean startedOver;

    /** The plan is null where a damaged journal has lost it. */
    Backlog(
            Storage storage,
            String journal,
            UUID session,
            @Nullable SessionPlan plan,
            LongSupplier syncedBytes,
            BooleanSupplier closed) {
        this.storage = storage;
        this.journal = journal;
        this.session = session;
        this.plan = plan;
        this.syncedBytes = syncedBytes;
        this.closed = closed;
        acknowledgedBytes = acknowledgedBytes(storage, journal);
    }

    static void forgetWhatWasSent(Storage storage, String journal) throws IOException {
        storage.delete(journal + SENT);
    }

    public String journal() {
        return journal;
    }

    public UUID session() {
        return session;
    }

    public boolean concerns(String study, String participant) {
        return plan != null && plan.study().equals(study) && plan.participant().equalsIgnoreCase(participant.strip());
    }

    public long syncedBytes() {
        return syncedBytes.getAsLong();
    }

    public boolean isEmpty() {
        return acknowledgedBytes >= syncedBytes.getAsLong();
    }

    public boolean isClosed() {
        return closed.getAsBoolean();
    }

    public Batch nextBatch() throws IOException {
        return batchOf(storage, journal, acknowledgedBytes, syncedBytes.getAsLong());
    }

    public static Batch batchOf(Storage storage, String journal, long from, long end) throws IOException {
        List<SessionRecord> records = new ArrayList<>();
        try (InputStream in = storage.read(journal, from)) {
            RecordStream stream = new RecordStream(in, from);
            while (stream.position() < end
                    && records.size() < MAX_BATCH_RECORDS
                    && stream.position() - from < MAX_BATCH_BYTES) {
                SessionRecord record = stream.next();
                if (record == null) {
                    throw new EOFException(storage.locate(journal) + " is shorter than it was");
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
    public void acknowledge(Batch batch) throws IOException {
        acknowledgedBytes = batch.endsAt();
        if (!batch.records().isEmpty()) {
            try {
                storage.replace(
                        journal + SENT,
                        Storage.Mode.UNSYNCED,
                        out -> out.write((acknowledgedBytes + "\n").getBytes(StandardCharsets.UTF_8)));
            } catch (IOException e) {
                forgetWhatWasSent(storage, journal);
            }
        }
    }

    /** Marks the journal, so that it is kept apart even if the station restarts before it is through. */
    public void noteRefusal(String reason) throws IOException {
        storage.append(journal + REFUSALS, (reason + "\n").getBytes(StandardCharsets.UTF_8));
    }

    public boolean hadRefusals() {
        return storage.exists(journal + REFUSALS);
    }

    /** A server whose files were put back from a copy refuses chunks whose opening it has lost; sending all again mends that. */
    public boolean startOverOnceIfRefused() throws IOException {
        if (startedOver || !hadRefusals()) {
            return false;
        }
        startedOver = true;
        forgetWhatWasSent(storage, journal);
        storage.delete(journal + REFUSALS);
        acknowledgedBytes = acknowledgedBytes(storage, journal);
        return true;
    }

    /** Puts a journal that is through with the others like it, and says where that is. */
    public String putAway() throws IOException {
        boolean refused = hadRefusals();
        String moved = (refused ? StationFiles.REFUSED : StationFiles.UPLOADED) + journal;
        forgetWhatWasSent(storage, journal);
        storage.move(journal, moved);
        if (refused) {
            storage.move(journal + REFUSALS, moved + REFUSALS);
        }
        return storage.locate(moved);
    }

    static long acknowledgedBytes(Storage storage, String journal) {
        try {
            String note = new String(storage.readAll(journal + SENT), StandardCharsets.UTF_8);
            return note.endsWith("\n")
                    ? Math.max(RecordStream.header().length, Long.parseLong(note.strip()))
                    : RecordStream.header().length;
        } catch (IOException | NumberFormatException e) {
            return RecordStream.header().length;
        }
    }

    @Override
    public String toString() {
        return storage.locate(journal);
    }
}
