package org.stridelab.server.ingest;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.Dated;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Response;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.StepEvent;
import org.stridelab.protocols.session.TrialClosing;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.answers.StationAnswers;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Heartbeats;
import org.stridelab.server.sessions.LockedSession;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.web.Refusal;

/** Stores an upload whole or not at all. A record that is already there is acknowledged again and changes nothing. */
@Service
record Ingest(
        Sessions sessions,
        Attempts attempts,
        ChunkStore chunks,
        StationAnswers answers,
        VisitorChecks visitors,
        Heartbeats heartbeats,
        Installation installation,
        Sql sql) {
    Receipt store(Upload upload, Viewer caller) {
        return sql.transactions().execute(transaction -> {
            if (upload.dryRun()) {
                transaction.setRollbackOnly();
            }
            return storeRecords(upload, caller);
        });
    }

    private Receipt storeRecords(Upload upload, Viewer caller) {
        LockedSession session = lock(upload.session(), caller, upload.resentFrom());
        Map<UUID, AttemptIntake> intakes = new LinkedHashMap<>();
        Function<UUID, AttemptIntake> intake =
                id -> intakes.computeIfAbsent(id, unused -> intakeFor(session, id, caller));
        int stored = 0;
        for (SessionRecord record : upload.records()) {
            if (caller.isVisitor()) {
                visitors.requireInTurn(session, record);
            }
            if (take(record, session, upload, caller, intake)) {
                stored++;
                if (caller.isVisitor()) {
                    visitors.requireAllowed(session, record);
                }
            }
            if (record instanceof TrialClosing closing
                    && (caller.isVisitor() || closing.outcome() == Outcome.STOPPED)) {
                // Whether a visitor's next record is in turn depends on it, and so does what a stop leaves out.
                intakes.values().forEach(AttemptIntake::finish);
                intakes.clear();
            }
        }
        intakes.values().forEach(AttemptIntake::finish);
        Heartbeat heartbeat = upload.heartbeat();
        if (heartbeat != null) {
            caller.requireToActAs(heartbeat.station().id());
        }
        return new Receipt(
                stored, upload.records().size() - stored, heartbeat == null ? null : heartbeats.hear(heartbeat), null);
    }

    /** Whether the record was new. */
    private boolean take(
            SessionRecord record,
            LockedSession session,
            Upload upload,
            Viewer caller,
            Function<UUID, AttemptIntake> intake) {
        if (record instanceof ChunkRecord chunk) {
            return intake.apply(chunk.attempt()).take(upload.checked(chunk));
        } else if (record instanceof TrialClosing closing) {
            return intake.apply(closing.attempt()).take(closing);
        } else if (record instanceof TrialOpening opening) {
            caller.requireToActAs(opening.station());
            return open(session, opening, caller.isVisitor() ? ReplayState.PENDING : ReplayState.NOT_NEEDED);
        } else if (record instanceof StepEvent event) {
            caller.requireToActAs(event.station());
            return note(session, event, timeOf(event, event.station(), upload));
        } else if (record instanceof Response response) {
            caller.requireToActAs(response.station());
            return answers.take(
                    session, session.step(response.step()), response, timeOf(response, response.station(), upload));
        } else if (record instanceof SicknessRating rating) {
            return answers.take(session, rating, intake.apply(rating.attempt()).timeOf(rating));
        }
        throw new MalformedMessageException("a plan comes from the server, and is not uploaded");
    }

    private LockedSession lock(UUID id, Viewer caller, @Nullable UUID resentFrom) {
        LockedSession session = resentFrom == null ? sessions.lock(id) : sessions.lockForJournalOf(id, resentFrom);
        caller.station().ifPresent(station -> {
            if (!session.isHeldBy(station) && !sessions.wasEverHeldBy(id, station)) {
                throw Refusal.forbidden("This station has never held the session " + id + ".");
            }
            if (resentFrom != null && (installation.restoreName() == null || !resentFrom.equals(station))) {
                throw Refusal.forbidden(
                        "Unless a restore has lost it, sending a journal again needs a person's token.");
            }
        });
        return session;
    }

    private AttemptIntake intakeFor(LockedSession session, UUID id, Viewer caller) {
        Attempt attempt = attempts.find(id)
                .filter(known -> known.session().equals(session.id()))
                .orElseThrow(
                        () -> Refusal.conflict("This session has no attempt " + id + "; its opening must come first."));
        boolean isLatest =
                !session.isResent() || madeAfter(session, attempt.opening()).isEmpty();
        caller.requireToActAs(attempt.opening().station());
        return new AttemptIntake(attempt, isLatest, session, attempts, chunks);
    }

    private boolean open(LockedSession session, TrialOpening opening, ReplayState replay) {
        Optional<Attempt> known = attempts.find(opening.attempt());
        if (known.isPresent()) {
            if (known.get().session().equals(session.id())
                    && known.get().opening().equals(opening)) {
                return false;
            }
            throw Refusal.conflict("Attempt " + opening.attempt() + " was opened with another message.");
        }
        // A lab's station may have gone on by answers that came too late to count, and its trials are kept all the
        // same.
        Step.Trial trial = session.step(opening.step())
                .asTrial()
                .map(planned -> planned.atLevelOf(opening.setup()))
                .orElse(null);
        if (trial == null || !trial.setup().equals(opening.setup())) {
            throw Refusal.conflict("Step " + opening.step()
                    + " of the session's plan is not a trial with these settings, course and seed.");
        }
        session.requireToAdmit(opening.inputSource());
        int number = attempts.at(session.id(), opening.step()).size() + 1;
        if (session.isResent()) {
            number -= makeRoomFor(session, opening);
            sessions.heardOf(session.id(), opening.startByServersClock());
        }
        attempts.add(session.id(), trial, opening, number, replay);
        return true;
    }

    /**
     * The complete attempt with the highest number counts, so a resent one goes before those that were made after it.
     * Returns how many those are. The experimenter's choice and its note name a number, so with one nothing moves.
     */
    private int makeRoomFor(LockedSession session, TrialOpening opening) {
        List<Attempt> later = session.hasChoice(opening.step()) ? List.of() : madeAfter(session, opening);
        later.forEach(attempt -> attempts.moveUp(attempt.id()));
        return later.size();
    }

    /** The step's last attempts, as far back as they began after this one; the highest number first. */
    private List<Attempt> madeAfter(LockedSession session, TrialOpening opening) {
        return attempts.at(session.id(), opening.step()).stream()
                .filter(other -> !other.id().equals(opening.attempt()))
                .takeWhile(other -> other.beganAfter(opening))
                .toList();
    }

    /** By the server's clock. A record without an offset takes that of its station's trials, stored or in this upload. */
    private Instant timeOf(Dated record, UUID station, Upload upload) {
        if (record.clockOffsetS() != null) {
            return record.byServersClock(record.at());
        }
        return Dated.byNearest(
                Stream.concat(
                                attempts.of(upload.session()).stream().map(Attempt::opening),
                                upload.records().stream()
                                        .filter(TrialOpening.class::isInstance)
                                        .map(TrialOpening.class::cast))
                        .filter(opening -> opening.station().equals(station))
                        .toList(),
                record.at());
    }

    private boolean note(LockedSession session, StepEvent event, Instant at) {
        Optional<String> known = sql.find(String.class, "select event from step_event where id = ?", event.id());
        if (known.isPresent()) {
            if (Messages.read(known.get(), StepEvent.class).equals(event)) {
                return false;
            }
            throw Refusal.conflict("The step event " + event.id() + " is stored with other content.");
        }
        Step step = session.step(event.step());
        requireFitting(step, event);
        sql.update(
                "insert into step_event (id, session_id, event) values (?, ?, ?)",
                event.id(),
                session.id(),
                Messages.toText(event));
        step.asQuestions().ifPresent(questions -> answers.follow(session, questions, event, at));
        if (session.heeds(event.station())) {
            switch (event.kind()) {
                case STARTED -> {}
                case FINISHED, DEFERRED, TIME_UP, NOT_NEEDED -> session.finishStep(event.step(), at);
                case REPEATED -> session.finishRepeat(event.step(), at);
            }
        }
        return true;
    }

    private static void requireFitting(Step step, StepEvent event) {
        StepEvent.Kind kind = event.kind();
        boolean plain = kind == StepEvent.Kind.STARTED || kind == StepEvent.Kind.FINISHED;
        if (!step.visit(
                instructions -> plain,
                pause -> plain,
                questions -> plain || kind == StepEvent.Kind.DEFERRED,
                trial -> kind == StepEvent.Kind.REPEATED
                        || (kind == StepEvent.Kind.TIME_UP && trial.timed() != null)
                        || (kind == StepEvent.Kind.NOT_NEEDED
                                && trial.staircase().isPresent()))) {
            throw Refusal.conflict("Step " + event.step()
                    + (step.asTrial().isPresent()
                            ? " is a trial, which only an attempt can finish."
                            : " cannot end in this way."));
        }
    }
}
