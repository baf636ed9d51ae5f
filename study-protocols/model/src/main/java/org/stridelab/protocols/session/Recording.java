package org.stridelab.protocols.session;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;

/** One attempt with all that is needed to replay it. */
public record Recording(SessionPlan plan, TrialOpening opening, List<Chunk> chunks) {
    public Recording {
        chunks = List.copyOf(chunks);
    }

    /** An attempt out of a journal's records, or out of a recording that the server gave. */
    public static Recording of(List<SessionRecord> records, UUID attempt) {
        SessionPlan plan = null;
        TrialOpening opening = null;
        List<Chunk> chunks = new ArrayList<>();
        for (SessionRecord record : records) {
            if (record instanceof SessionPlan found) {
                plan = found;
            } else if (record instanceof TrialOpening found && found.attempt().equals(attempt)) {
                opening = found;
            } else if (record instanceof ChunkRecord chunk
                    && chunk.attempt().equals(attempt)
                    && chunk.kind() != ChunkRecord.Kind.FRAGMENT) {
                chunks.add(chunk.decode());
            }
        }
        if (plan == null || opening == null) {
            throw new MalformedMessageException("the records lack the plan or the opening of attempt " + attempt);
        }
        return new Recording(plan, opening, chunks);
    }

    public List<Frame> frames() {
        return chunks.stream().flatMap(chunk -> chunk.frames().stream()).toList();
    }

    public List<Control> controls() {
        return chunks.stream().flatMap(chunk -> chunk.controls().stream()).toList();
    }

    public List<TrialEvent> events() {
        return chunks.stream().flatMap(chunk -> chunk.events().stream()).toList();
    }
}
