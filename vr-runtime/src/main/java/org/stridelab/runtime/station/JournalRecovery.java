package org.stridelab.runtime.station;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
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

/** Mends a journal that an earlier run left: leaves out what is torn or damaged, and closes attempts that are open. */
final class JournalRecovery {
    private final Path path;
    private final Consumer<String> notices;
    private final ByteArrayOutputStream mended = new ByteArrayOutputStream();
    private final Map<UUID, ChunkSealer> open = new LinkedHashMap<>();
    private @Nullable SessionPlan plan;
    private @Nullable String damage;

    private JournalRecovery(Path path, Consumer<String> notices) {
        this.path = path;
        this.notices = notices;
    }

    /** The journal's backlog; empty if the file is no journal of this format, in which case it is left alone. */
    static Optional<Backlog> recover(Path path, Consumer<String> notices) throws IOException {
        return new JournalRecovery(path, notices).recover();
    }

    private Optional<Backlog> recover() throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        byte[] header = RecordStream.header();
        Optional<UUID> session = StationFolder.sessionOf(path);
        if (session.isEmpty() || !Arrays.equals(Arrays.copyOf(bytes, header.length), header)) {
            notices.accept(path + " is not a journal that this release can read, and is left as it is.");
            return Optional.empty();
        }
        mended.writeBytes(header);
        readWholeRecords(bytes, header.length);
        if (damage != null) {
            Path kept = path.resolveSibling(path.getFileName() + "." + bytes.length + ".torn");
            Durable.write(kept, bytes);
            notices.accept("The journal " + path + " is torn: " + damage + ". All but " + (bytes.length - mended.size())
                    + " bytes of it are uploaded, and the file as it was is kept as " + kept.getFileName() + ".");
        }
        // Records have moved, or acknowledged ones are gone, so the note of what was sent no longer holds.
        if (damage != null || Backlog.acknowledgedBytes(path) > bytes.length) {
            Backlog.forgetWhatWasSent(path);
        }
        open.values().forEach(this::close);
        if (damage != null || !open.isEmpty()) {
            Durable.write(path, mended.toByteArray());
        }
        long length = mended.size();
        return Optional.of(new Backlog(path, session.get(), plan, () -> length, () -> true));
    }

    /** After a bad record, the next good one is wherever a length and a checksum agree again. */
    private void readWholeRecords(byte[] bytes, int start) throws IOException {
        int at = start;
        while (at < bytes.length) {
            RecordStream stream = new RecordStream(new ByteArrayInputStream(bytes, at, bytes.length - at), at);
            try {
                follow(Objects.requireNonNull(stream.next()));
                mended.write(bytes, at, (int) stream.position() - at);
                at = (int) stream.position();
            } catch (MalformedMessageException e) {
                damage = Objects.requireNonNullElse(damage, String.valueOf(e.getMessage()));
                at++;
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

    private void close(ChunkSealer attempt) {
        attempt.close().forEach(record -> mended.writeBytes(RecordStream.encode(record)));
        if (attempt.outcome() == Outcome.INTERRUPTED) {
            notices.accept("A trial" + (plan == null ? "" : " of " + plan.participant())
                    + " was interrupted; what it recorded is kept.");
        }
    }
}
