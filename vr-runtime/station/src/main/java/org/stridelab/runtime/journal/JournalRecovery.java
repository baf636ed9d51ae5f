package org.stridelab.runtime.journal;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;

/**
 * Mends a journal that an earlier run left: leaves out what is torn or damaged, and closes attempts that are open. It
 * holds one record at a time, however long the session was.
 */
public final class JournalRecovery {
    private record Span(long from, long to) {}

    private static final int COPIED_AT_ONCE = 1 << 16;

    private final Storage storage;
    private final String name;
    private final Consumer<String> notices;
    private final List<Span> whole = new ArrayList<>();
    private final Map<UUID, ChunkSealer> open = new LinkedHashMap<>();
    private @Nullable SessionPlan plan;
    private @Nullable String damage;

    private JournalRecovery(Storage storage, String name, Consumer<String> notices) {
        this.storage = storage;
        this.name = name;
        this.notices = notices;
    }

    /** The journal's backlog; empty if the file is no journal of this format, in which case it is left alone. */
    public static Optional<Backlog> recover(Storage storage, String name, Consumer<String> notices) throws IOException {
        return new JournalRecovery(storage, name, notices).recover();
    }

    private Optional<Backlog> recover() throws IOException {
        long size = storage.size(name);
        byte[] header = RecordStream.header();
        Optional<UUID> session = StationFiles.sessionOf(name);
        try (InputStream in = storage.read(name, 0)) {
            if (session.isEmpty() || !Arrays.equals(in.readNBytes(header.length), header)) {
                notices.accept(
                        storage.locate(name) + " is not a journal that this release can read, and is left as it is.");
                return Optional.empty();
            }
            findWholeRecords(in, header.length, size);
        }
        // Records will move, or acknowledged ones are gone, so the note of what was sent no longer holds.
        if (damage != null || Backlog.acknowledgedBytes(storage, name) > size) {
            Backlog.forgetWhatWasSent(storage, name);
        }
        if (damage != null) {
            String kept = name + "." + size + ".torn";
            storage.replace(kept, Storage.Mode.DURABLE, out -> copy(List.of(new Span(0, size)), out));
            storage.replace(name, Storage.Mode.DURABLE, out -> copy(whole, out));
            notices.accept("The journal " + storage.locate(name) + " is torn: " + damage + ". All but "
                    + (size - storage.size(name)) + " bytes of it are uploaded, and the file as it was is kept as "
                    + kept + ".");
        }
        for (ChunkSealer attempt : open.values()) {
            close(attempt);
        }
        long length = storage.size(name);
        return Optional.of(new Backlog(storage, name, session.get(), plan, () -> length, () -> true));
    }

    /** After a bad record, the next good one is wherever a length and a checksum agree again. */
    private void findWholeRecords(InputStream in, long start, long size) throws IOException {
        long from = 0;
        long at = start;
        while (at < size) {
            in.mark(Integer.MAX_VALUE);
            RecordStream stream = new RecordStream(in, at);
            try {
                follow(Objects.requireNonNull(stream.next()));
                at = stream.position();
            } catch (MalformedMessageException e) {
                damage = Objects.requireNonNullElse(damage, String.valueOf(e.getMessage()));
                if (from < at) {
                    whole.add(new Span(from, at));
                }
                in.reset();
                in.skipNBytes(1);
                from = ++at;
            }
        }
        whole.add(new Span(from, size));
    }

    private void copy(List<Span> spans, OutputStream out) throws IOException {
        for (Span span : spans) {
            try (DataInputStream in = new DataInputStream(storage.read(name, span.from()))) {
                for (long at = span.from(); at < span.to(); at += COPIED_AT_ONCE) {
                    byte[] piece = new byte[(int) Math.min(COPIED_AT_ONCE, span.to() - at)];
                    in.readFully(piece);
                    out.write(piece);
                }
            }
        }
    }

    private void follow(SessionRecord record) {
        if (record instanceof SessionPlan found) {
            plan = found;
        } else if (record instanceof TrialOpening opening) {
            open.put(opening.attempt(), new ChunkSealer(opening.attempt()));
        } else if (record instanceof TrialClosing closing) {
            open.remove(closing.attempt());
        } else if (record instanceof ChunkRecord chunk) {
            open.computeIfAbsent(chunk.attempt(), ChunkSealer::new).recall(chunk);
        }
    }

    /** Appending needs no room for a second copy. If it is cut short, the next recovery mends that. */
    private void close(ChunkSealer attempt) throws IOException {
        for (SessionRecord record : attempt.close()) {
            storage.append(name, RecordStream.encode(record));
        }
        if (attempt.outcome() == Outcome.INTERRUPTED) {
            notices.accept("A trial" + (plan == null ? "" : " of " + plan.participant())
                    + " was interrupted; what it recorded is kept.");
        }
    }
}
