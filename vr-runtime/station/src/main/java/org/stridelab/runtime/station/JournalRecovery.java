package org.stridelab.runtime.station;

import java.io.BufferedInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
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
final class JournalRecovery {
    private record Span(long from, long to) {}

    private static final int COPIED_AT_ONCE = 1 << 16;

    private final Disk disk;
    private final Path path;
    private final Consumer<String> notices;
    private final List<Span> whole = new ArrayList<>();
    private final Map<UUID, ChunkSealer> open = new LinkedHashMap<>();
    private @Nullable SessionPlan plan;
    private @Nullable String damage;

    private JournalRecovery(Disk disk, Path path, Consumer<String> notices) {
        this.disk = disk;
        this.path = path;
        this.notices = notices;
    }

    /** The journal's backlog; empty if the file is no journal of this format, in which case it is left alone. */
    static Optional<Backlog> recover(Disk disk, Path path, Consumer<String> notices) throws IOException {
        return new JournalRecovery(disk, path, notices).recover();
    }

    private Optional<Backlog> recover() throws IOException {
        long size = Files.size(path);
        byte[] header = RecordStream.header();
        Optional<UUID> session = StationFolder.sessionOf(path);
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            if (session.isEmpty() || !Arrays.equals(in.readNBytes(header.length), header)) {
                notices.accept(path + " is not a journal that this release can read, and is left as it is.");
                return Optional.empty();
            }
            findWholeRecords(in, header.length, size);
        }
        // Records will move, or acknowledged ones are gone, so the note of what was sent no longer holds.
        if (damage != null || Backlog.acknowledgedBytes(path) > size) {
            Backlog.forgetWhatWasSent(path);
        }
        if (damage != null) {
            Path kept = path.resolveSibling(path.getFileName() + "." + size + ".torn");
            AtomicFiles.write(kept, out -> copy(List.of(new Span(0, size)), out));
            AtomicFiles.write(path, out -> copy(whole, out));
            notices.accept("The journal " + path + " is torn: " + damage + ". All but " + (size - Files.size(path))
                    + " bytes of it are uploaded, and the file as it was is kept as " + kept.getFileName() + ".");
        }
        for (ChunkSealer attempt : open.values()) {
            close(attempt);
        }
        long length = Files.size(path);
        return Optional.of(new Backlog(disk, path, session.get(), plan, () -> length, () -> true));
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

    private void copy(List<Span> spans, DataOutput out) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
            for (Span span : spans) {
                in.seek(span.from());
                while (in.getFilePointer() < span.to()) {
                    byte[] piece = new byte[(int) Math.min(COPIED_AT_ONCE, span.to() - in.getFilePointer())];
                    in.readFully(piece);
                    disk.write(out, piece);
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
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(file.length());
            for (SessionRecord record : attempt.close()) {
                disk.write(file, RecordStream.encode(record));
            }
            file.getFD().sync();
        }
        if (attempt.outcome() == Outcome.INTERRUPTED) {
            notices.accept("A trial" + (plan == null ? "" : " of " + plan.participant())
                    + " was interrupted; what it recorded is kept.");
        }
    }
}
