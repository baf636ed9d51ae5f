package org.stridelab.runtime.journal;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.stridelab.protocols.files.Hex;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialClosing;

/** Gathers an attempt's stretches into numbered chunks of about a second. */
public final class ChunkSealer {
    private static final int MAX_STRETCHES = 20;

    private final UUID attempt;
    private final List<Chunk> stretches = new ArrayList<>();
    /** Of the sealed chunks from the first on, up to any that a damaged journal has lost. */
    private final MessageDigest hashes = Sha256.digest();

    private int hashed;
    private int filling = 1;
    private Outcome outcome = Outcome.INTERRUPTED;

    public ChunkSealer(UUID attempt) {
        this.attempt = attempt;
    }

    /** The record to journal for a stretch: a fragment, or the chunk that it fills up. */
    public ChunkRecord add(Chunk stretch) {
        stretches.add(stretch);
        int frames = stretches.stream().mapToInt(part -> part.frames().size()).sum();
        if (frames < Ticks.PER_SECOND
                && stretches.size() < MAX_STRETCHES
                && outcomeIn(stretch).isEmpty()) {
            return ChunkRecord.of(ChunkRecord.Kind.FRAGMENT, attempt, filling, stretch);
        }
        Chunk whole = Chunk.join(stretches);
        ChunkRecord record = ChunkRecord.of(ChunkRecord.Kind.SEALED, attempt, filling, whole);
        finish(record, whole);
        return record;
    }

    /** Takes up the state that a journalled record left. */
    void recall(ChunkRecord record) {
        Chunk chunk = record.decode();
        if (record.kind() != ChunkRecord.Kind.FRAGMENT) {
            finish(record, chunk);
            return;
        }
        if (record.number() != filling) {
            stretches.clear();
            filling = record.number();
        }
        Chunk last = stretches.isEmpty() ? null : stretches.get(stretches.size() - 1);
        if (last == null || last.firstTick() + last.frames().size() == chunk.firstTick()) {
            stretches.add(chunk);
            try {
                Chunk.join(stretches);
            } catch (IllegalArgumentException e) {
                stretches.remove(stretches.size() - 1);
                throw new MalformedMessageException("a fragment does not fit its chunk: " + e.getMessage());
            }
        }
    }

    /** As the sealed chunks have it, so a lap that reached its end is whole even if a crash took its closing. */
    Outcome outcome() {
        return outcome;
    }

    /**
     * What ends the attempt, once. Stretches that no chunk holds yet are salvaged and not sealed: a torn journal may have
     * lost a sealed chunk of that number which the server already has.
     */
    public List<SessionRecord> close() {
        TrialClosing closing = new TrialClosing(attempt, outcome, hashed, Hex.of(hashes.digest()));
        return stretches.isEmpty()
                ? List.of(closing)
                : List.of(ChunkRecord.of(ChunkRecord.Kind.SALVAGED, attempt, filling, Chunk.join(stretches)), closing);
    }

    private void finish(ChunkRecord record, Chunk chunk) {
        stretches.clear();
        filling = record.number() + 1;
        if (record.kind() == ChunkRecord.Kind.SEALED && record.number() == hashed + 1) {
            hashes.update(record.sha256().getBytes(StandardCharsets.UTF_8));
            hashed++;
            outcome = outcomeIn(chunk).orElse(outcome);
        }
    }

    private static Optional<Outcome> outcomeIn(Chunk chunk) {
        return chunk.events().stream()
                .filter(event -> event.type().equals(EventTypes.TRIAL_END))
                .findFirst()
                .flatMap(end -> Labelled.find(Outcome.values(), end.cause()));
    }
}
