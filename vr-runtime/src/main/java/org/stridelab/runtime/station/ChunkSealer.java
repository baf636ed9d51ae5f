package org.stridelab.runtime.station;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.TrialClosing;

/** Gathers an attempt's stretches into numbered chunks of about a second. */
final class ChunkSealer {
    private static final int MOST_STRETCHES = 20;

    private final UUID attempt;
    private final List<Chunk> stretches = new ArrayList<>();
    private final List<String> hashes = new ArrayList<>();

    ChunkSealer(UUID attempt) {
        this.attempt = attempt;
    }

    /** The record to journal for a stretch: a fragment, or the chunk that it fills up. */
    ChunkRecord add(Chunk stretch) {
        stretches.add(stretch);
        int frames = stretches.stream().mapToInt(part -> part.frames().size()).sum();
        boolean ends = stretch.events().stream().anyMatch(event -> event.type().equals(EventTypes.TRIAL_END));
        return frames >= Ticks.PER_SECOND || stretches.size() >= MOST_STRETCHES || ends
                ? seal()
                : ChunkRecord.of(ChunkRecord.Kind.FRAGMENT, attempt, hashes.size() + 1, stretch);
    }

    /** Takes up the state that a journalled record left. */
    void recall(ChunkRecord record) {
        if (record.kind() == ChunkRecord.Kind.FRAGMENT) {
            stretches.add(record.decode());
            return;
        }
        stretches.clear();
        if (record.kind() == ChunkRecord.Kind.SEALED) {
            hashes.add(record.sha256());
        }
    }

    /**
     * What ends the attempt. Stretches that no chunk holds yet are salvaged and not sealed: a torn journal may have
     * lost a sealed chunk of that number which the server already has.
     */
    List<SessionRecord> close(Outcome outcome) {
        TrialClosing closing = TrialClosing.of(attempt, outcome, hashes);
        return stretches.isEmpty()
                ? List.of(closing)
                : List.of(
                        ChunkRecord.of(ChunkRecord.Kind.SALVAGED, attempt, hashes.size() + 1, Chunk.join(stretches)),
                        closing);
    }

    private ChunkRecord seal() {
        ChunkRecord record = ChunkRecord.of(ChunkRecord.Kind.SEALED, attempt, hashes.size() + 1, Chunk.join(stretches));
        recall(record);
        return record;
    }
}
