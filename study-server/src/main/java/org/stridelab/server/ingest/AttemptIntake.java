package org.stridelab.server.ingest;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.web.Refusal;

/** Takes one upload's chunks and closing message for one attempt. Each method says whether its record was new. */
final class AttemptIntake {
    private final TrialOpening opening;
    private final LockedSession session;
    private final Attempts attempts;
    private final ChunkStore chunks;
    private final int earlierEvents;
    private final boolean isLatest;
    private final boolean isVisitors;
    private @Nullable TrialClosing closing;
    private boolean isWaiting;
    private boolean late;
    private boolean closedJustNow;
    private boolean gotChunks;
    private int frames;
    private int events;
    private long bytes;

    /** {@code isLatest} is false for a resent attempt after which another was made at its step. */
    AttemptIntake(Attempt attempt, boolean isLatest, LockedSession session, Attempts attempts, ChunkStore chunks) {
        this.isLatest = isLatest;
        this.session = session;
        this.attempts = attempts;
        this.chunks = chunks;
        opening = attempt.opening();
        closing = attempt.closing();
        isWaiting = attempt.status().equals(AttemptStatus.WAITING);
        late = attempt.late();
        earlierEvents = attempt.size().events();
        isVisitors = attempt.replay() != ReplayState.NOT_NEEDED;
    }

    /** By the server's clock. It must be a rating in this attempt. */
    Instant timeOf(SicknessRating rating) {
        if (!rating.station().equals(opening.station()) || rating.step() != opening.step()) {
            throw Refusal.conflict("Attempt " + opening.attempt() + " is of another station or step.");
        }
        return opening.byServersClock(rating.at());
    }

    boolean take(Upload.CheckedChunk chunk) {
        ChunkRecord record = chunk.record();
        Optional<String> known = chunks.hash(record.attempt(), record.number());
        if (known.isPresent()) {
            if (known.get().equals(chunk.sha256()) || record.kind() == ChunkRecord.Kind.SALVAGED) {
                return false;
            }
            throw Refusal.conflict(
                    "Chunk " + record.number() + " of attempt " + record.attempt() + " is stored with other content.");
        }
        int channels = Channel.COUNT + opening.channels().size();
        if (chunk.frames() > 0 && chunk.channels() != channels) {
            throw new MalformedMessageException(
                    "chunk " + record.number() + " lacks the " + channels + " channels that its attempt announced");
        }
        if (closing != null) {
            requireDeclared(closing, record.number());
        }
        events += chunk.eventCount();
        if (earlierEvents + events > TrialEvent.MAX_PER_ATTEMPT) {
            throw new MalformedMessageException("chunk " + record.number() + " would give its attempt "
                    + (earlierEvents + events) + " events, and the limit is " + TrialEvent.MAX_PER_ATTEMPT);
        }
        chunks.add(chunk);
        frames += chunk.frames();
        bytes += record.content().length + Allowance.BYTES_OF_A_CHUNK;
        gotChunks = true;
        return true;
    }

    boolean take(TrialClosing message) {
        if (closing != null) {
            // A station whose journal lost its end calls a trial interrupted that the server saw through.
            if (closing.equals(message) || message.outcome() == Outcome.INTERRUPTED) {
                return false;
            }
            throw Refusal.conflict("Attempt " + message.attempt() + " was closed with another message.");
        }
        closing = message;
        // A visitor's browsers are all one station, and only the experimenter can have a trial run again.
        late = !session.heeds(opening.station()) || (isVisitors && !session.awaits(opening.step()));
        isWaiting = true;
        closedJustNow = true;
        return true;
    }

    /** Stores what has changed. A closed attempt gets its outcome once all of its chunks are there. */
    void finish() {
        if (gotChunks) {
            attempts.received(opening.attempt(), new Attempt.Size(frames, events, bytes));
        }
        if (isVisitors && (gotChunks || closedJustNow)) {
            Allowance.of(opening.setup()).require(attempts.sizeAt(session.id(), opening.step(), opening.step()));
            attempts.replayAgain(opening.attempt());
        }
        if (closing != null && isWaiting && (gotChunks || closedJustNow)) {
            attempts.close(closing, settle(closing), late);
            if (closedJustNow && !late && !closing.outcome().finishesStep()) {
                session.announceStop(opening.attempt());
            }
            session.announceProgress();
        }
    }

    /** Returns the attempt's status. */
    private String settle(TrialClosing closing) {
        List<ChunkStore.Stored> all = chunks.stored(closing.attempt());
        all.forEach(stored -> requireDeclared(closing, stored.number()));
        List<ChunkStore.Stored> declared = all.stream()
                .filter(stored -> stored.number() <= closing.chunks())
                .toList();
        if (declared.size() < closing.chunks()) {
            return AttemptStatus.WAITING;
        }
        boolean matches =
                closing.matches(declared.stream().map(ChunkStore.Stored::sha256).toList())
                        && hasEveryTickOnce(declared);
        if (!matches && closedJustNow) {
            throw Refusal.conflict("The closing message of attempt " + closing.attempt()
                    + " does not match its chunks: their hash differs, or their ticks do not follow one another.");
        }

        if (matches && closing.outcome().finishesStep() && !late) {
            if (closing.outcome() == Outcome.COMPLETE && isLatest) {
                session.forgetChoice(opening.step());
            }
            int ticks = declared.stream().mapToInt(ChunkStore.Stored::frames).sum();
            Instant end = opening.startedAt().plusSeconds(Math.round(Ticks.seconds(ticks)));
            session.finishStep(opening.step(), opening.byServersClock(end));
        }
        return matches ? closing.outcome().label() : AttemptStatus.MISMATCH;
    }

    /** An interrupted attempt declares its sealed chunks only; what was salvaged comes on top. */
    private static void requireDeclared(TrialClosing closing, int number) {
        if (number > closing.chunks() && closing.outcome() != Outcome.INTERRUPTED) {
            throw Refusal.conflict("Attempt " + closing.attempt() + " cannot both close with " + closing.chunks()
                    + " chunks and have a chunk " + number + ".");
        }
    }

    private static boolean hasEveryTickOnce(List<ChunkStore.Stored> inOrder) {
        int nextTick = 0;
        for (ChunkStore.Stored chunk : inOrder) {
            if (chunk.firstTick() != nextTick) {
                return false;
            }
            nextTick += chunk.frames();
        }
        return true;
    }
}
