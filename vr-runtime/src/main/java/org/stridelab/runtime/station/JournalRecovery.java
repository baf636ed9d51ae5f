package org.stridelab.runtime.station;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;

/** Mends a journal that a crash left: cuts off a torn end, and closes the attempt that was running. */
final class JournalRecovery {
    private final Path path;
    private final Consumer<String> notices;
    private @Nullable SessionPlan plan;
    private @Nullable ChunkSealer running;
    private Outcome outcome = Outcome.INTERRUPTED;

    private JournalRecovery(Path path, Consumer<String> notices) {
        this.path = path;
        this.notices = notices;
    }

    /** The journal's backlog; empty if not even its plan can be read, in which case the file is left alone. */
    static Optional<Backlog> recover(Path path, Consumer<String> notices) throws IOException {
        return new JournalRecovery(path, notices).recover();
    }

    private Optional<Backlog> recover() throws IOException {
        long wholeBytes = 0;
        String damage = "";
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            RecordStream stream = RecordStream.open(in);
            for (SessionRecord record = stream.next(); record != null; record = stream.next()) {
                follow(record);
                wholeBytes = stream.position();
            }
        } catch (MalformedMessageException e) {
            damage = String.valueOf(e.getMessage());
        }
        if (plan == null) {
            notices.accept("The journal " + path + " cannot be read and is left as it is: " + damage + ".");
            return Optional.empty();
        }
        Backlog.rewind(path, wholeBytes);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            if (file.length() > wholeBytes) {
                setAside(file, wholeBytes, damage);
            }
            file.seek(wholeBytes);
            if (running != null) {
                for (SessionRecord record : running.close(outcome)) {
                    file.write(RecordStream.encode(record));
                }
                if (outcome == Outcome.INTERRUPTED) {
                    notices.accept("A trial of " + plan.participant() + " was interrupted; what it recorded is kept.");
                }
            }
            file.getFD().sync();
            long length = file.length();
            return Optional.of(new Backlog(path, plan.session(), () -> length, () -> true));
        }
    }

    private void follow(SessionRecord record) {
        if (record instanceof SessionPlan found) {
            plan = found;
        } else if (record instanceof TrialOpening opening) {
            running = new ChunkSealer(opening.attempt());
            outcome = Outcome.INTERRUPTED;
        } else if (record instanceof TrialClosing) {
            running = null;
        } else if (record instanceof ChunkRecord chunk && running != null) {
            running.recall(chunk);
            // A lap that reached its end is whole, even if the crash took the closing record.
            chunk.decode().events().stream()
                    .filter(event -> event.type().equals(EventTypes.TRIAL_END))
                    .forEach(end -> outcome = Outcome.named(end.cause()));
        }
    }

    private void setAside(RandomAccessFile file, long wholeBytes, String damage) throws IOException {
        byte[] torn = new byte[Math.toIntExact(file.length() - wholeBytes)];
        file.seek(wholeBytes);
        file.readFully(torn);
        Path kept = path.resolveSibling(path.getFileName() + "." + wholeBytes + ".torn");
        Durable.write(kept, torn);
        file.setLength(wholeBytes);
        notices.accept("The journal " + path + " is torn: " + damage + ". All before it is uploaded; its last "
                + torn.length + " bytes are kept in " + kept.getFileName() + ".");
    }
}
