package org.stridelab.server.sessions;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.wire.Command;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** What an experimenter does to a session. Each is noted with its author, and holds whether or not a station is listening. */
@Service
@Transactional
public class Interventions {
    private final Sessions sessions;
    private final SessionStates states;
    private final Heartbeats heartbeats;

    private final SessionNotes notes;
    private final SessionRepository repository;
    private final Sql sql;
    private final Audit audit;

    Interventions(
            Sessions sessions,
            SessionStates states,
            Heartbeats heartbeats,
            SessionNotes notes,
            SessionRepository repository,
            Sql sql,
            Audit audit) {
        this.repository = repository;
        this.sessions = sessions;
        this.states = states;
        this.heartbeats = heartbeats;

        this.notes = notes;
        this.sql = sql;
        this.audit = audit;
    }

    /** Pauses, resumes or stops. */
    public Command steer(UUID session, Command.Kind kind, String author) {
        SessionNotes.Kind noted = switch (kind) {
            case PAUSE -> SessionNotes.Kind.PAUSE;
            case RESUME -> SessionNotes.Kind.RESUME;
            case STOP -> SessionNotes.Kind.STOP;
            case REPEAT, SKIP -> throw new BadInputException("kind", "must be pause, resume or stop");
        };
        Command command = heartbeats.give(session, kind);
        notes.add(session, currentStep(session), noted, author, "");
        audit.record(
                "Told the station " + Wording.quote(repository.get(session).stationName()) + " to " + noted.label(),
                session);
        return command;
    }

    /** Has a trial run again. That opens a finished session once more. */
    public Command repeat(UUID session, int step, String reason, String author) {
        String why = requireText("reason", reason);
        LockedSession locked = sessions.lock(session);
        if (locked.step(step).asTrial().isEmpty()) {
            throw Refusal.conflict("Only a trial can be repeated.");
        }
        if (step > Math.max(locked.nextStep(), states.of(session).currentStep())) {
            throw Refusal.conflict("The session has not come to this trial yet.");
        }
        if (step < locked.nextStep()
                && locked.step(step).asTrial().flatMap(Step.Trial::staircase).isPresent()
                && sql.list(
                                Integer.class,
                                "select number from attempt where session_id = ? and step = ?",
                                session,
                                step)
                        .isEmpty()) {
            throw Refusal.conflict("This trial was left out, and its staircase has gone on without it.");
        }
        repository.override(session, step, SessionRepository.REPEAT);
        repository.reopen(session);
        notes.add(session, step, SessionNotes.Kind.REPEAT, author, why);
        audit.record("Had step " + (step + 1) + " repeated", session);
        return heartbeats.give(session, Command.Kind.REPEAT, step);
    }

    /** Leaves out a step, or a repeat that is still to come. A lap by time takes the laps after it along. */
    public Command skip(UUID session, int step, String reason, String author) {
        String why = requireText("reason", reason);
        LockedSession locked = sessions.lock(session);
        Step.Timed timed = locked.step(step)
                .asTrial()
                .filter(trial -> step >= locked.nextStep())
                .map(Step.Trial::timed)
                .orElse(null);
        Command command = strike(locked, step, timed == null ? step : step + timed.laps() - timed.lap());
        notes.add(session, step, SessionNotes.Kind.SKIP, author, why);
        audit.record("Skipped step " + (step + 1), session);
        return command;
    }

    /** Leaves out a practice trial, and those that directly follow it in the same condition. */
    public void endPractice(UUID session, int step, String author) {
        LockedSession locked = sessions.lock(session);
        Step.Trial first = locked.step(step)
                .asTrial()
                .filter(Step.Trial::practice)
                .orElseThrow(() -> Refusal.conflict("This step is not practice."));
        List<Step> steps = locked.plan().steps();
        int last = step;
        while (last + 1 < steps.size()
                && steps.get(last + 1)
                        .asTrial()
                        .filter(next -> next.practice() && next.position() == first.position())
                        .isPresent()) {
            last++;
        }
        // The lap that the experimenter was looking at may have ended since.
        strike(locked, Math.min(last, Math.max(step, locked.nextStep())), last);
        notes.add(session, step, SessionNotes.Kind.END_PRACTICE, author, "");
        audit.record("Ended the practice", session);
    }

    /** Leaves out every step and repeat that is still to come, except those that {@code kept} accepts. Nobody is its author. */
    public void skipAllBut(UUID session, Predicate<Step> kept, String why) {
        LockedSession locked = sessions.lock(session);
        StepOverrides before = repository.overrides(session);
        List<Step> steps = locked.plan().steps();
        int next = locked.nextStep();
        List<Integer> struck = IntStream.range(0, steps.size())
                .filter(step -> (step >= next || before.repeats().contains(step))
                        && !before.skipped().contains(step)
                        && !kept.test(steps.get(step)))
                .boxed()
                .toList();
        if (struck.isEmpty()) {
            return;
        }
        for (int step : struck) {
            repository.override(session, step, SessionRepository.SKIP);
            heartbeats.give(session, Command.Kind.SKIP, step);
        }
        repository.advance(session, 0, states.of(session).heardAt());
        notes.add(session, struck.get(0), SessionNotes.Kind.SKIP, "", why);
    }

    /** Lets one complete attempt at a trial count, or with 0 none. */
    public void choose(UUID session, int step, int attempt, String reason, String author) {
        String why = requireText("reason", reason);
        if (sessions.lock(session)
                .step(step)
                .asTrial()
                .filter(trial -> !trial.practice())
                .isEmpty()) {
            throw Refusal.conflict("Only a measured trial has an attempt that counts.");
        }
        List<Integer> complete = sql.list(Integer.class, """
                select number from attempt where session_id = ? and step = ? and status = ?
                """, session, step, Outcome.COMPLETE.label());
        if (attempt == 0 ? complete.isEmpty() : !complete.contains(attempt)) {
            throw Refusal.conflict("This trial has no such complete attempt.");
        }
        repository.forgetChoice(session, step);
        sql.update("""
                insert into attempt_choice (session_id, step, attempt_number) values (?, ?, ?)
                """, session, step, attempt);
        String which = attempt == 0 ? "No attempt" : "Attempt " + attempt;
        notes.add(session, step, SessionNotes.Kind.CHOICE, author, which + " counts: " + why);
        audit.record("Chose which attempt counts at step " + (step + 1), session);
    }

    public void note(UUID session, String text, String author) {
        String written = requireText("note", text);
        repository.lock(session);
        notes.add(session, currentStep(session), SessionNotes.Kind.NOTE, author, written);
        audit.record("Wrote a note", session);
    }

    public void acknowledge(UUID session, String author) {
        repository.lock(session);
        if (notes.acknowledge(session, author)) {
            audit.record("Acknowledged an alert", session);
        }
    }

    private Command strike(LockedSession session, int first, int last) {
        StepOverrides before = repository.overrides(session.id());
        if (before.skipped().contains(first)
                || (first < session.nextStep() && !before.repeats().contains(first))) {
            throw Refusal.conflict("This step is over already, so nothing was skipped.");
        }
        List<Command> commands = new ArrayList<>();
        for (int step = first; step <= last; step++) {
            repository.override(session.id(), step, SessionRepository.SKIP);
            commands.add(heartbeats.give(session.id(), Command.Kind.SKIP, step));
        }
        // A skip days after a stop must not start the gap before the next session anew.
        repository.advance(session.id(), 0, states.of(session.id()).heardAt());
        return commands.get(0);
    }

    private @Nullable Integer currentStep(UUID session) {
        int step = states.of(session).currentStep();
        return step >= 0 && step < sessions.plan(session).steps().size() ? step : null;
    }

    private static String requireText(String field, String typed) {
        String text = typed.replace("\r\n", "\n").strip();
        if (text.isEmpty() || !Item.isStorable(text)) {
            throw new BadInputException(
                    field, "Write a " + field + " of up to " + Item.LONGEST_ANSWER + " characters.");
        }
        return text;
    }
}
