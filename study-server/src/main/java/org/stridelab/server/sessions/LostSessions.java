package org.stridelab.server.sessions;

import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.wire.LostSession;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.backup.Installation;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.participants.RestoredParticipants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Starts or moves a session again as a journal has it, after a restore has gone back to before that. */
@Service
record LostSessions(
        Sessions sessions,
        SessionRepository repository,
        Studies studies,
        Participants participants,
        RestoredParticipants restored,
        JournalPlans plans,
        SessionNotes notes,
        Installation installation,
        Sql sql,
        Clock clock,
        Audit audit) {
    /**
     * Returns the session that takes the journal's records; empty if its participant was erased. One who was withdrawn
     * or excluded gets their data back and stays so, which keeps their order free.
     */
    Optional<UUID> takeUp(String study, LostSession lost, Viewer caller) {
        return sql.inTransaction(() -> {
            SessionPlan plan = lost.plan();
            boolean wasGivenOut = installation.hasMade(
                    plan.session(), Sessions.subjectOf(study, plan.cohort(), plan.participant(), plan.number()));
            caller.requireToActAs(lost.station());
            caller.requireToSpeakFor(study, plan.participant());
            if (caller.station().isPresent()
                    && (installation.restoreName() == null
                            || !(wasGivenOut || sessions.wasEverHeldBy(plan.session(), lost.station())))) {
                throw Refusal.forbidden(
                        "A station may send again only what this lab has given it and a restore has lost.");
            }
            Protocol protocol = studies.lock(study);
            return restored.ownerOf(study, plan, lost.station(), wasGivenOut)
                    .map(owner -> takeUp(protocol, owner, lost));
        });
    }

    private UUID takeUp(Protocol protocol, Participant participant, LostSession lost) {
        SessionPlan plan = lost.plan();
        StationIdentity station = new StationIdentity(lost.station(), "A resent journal");
        Instant began = startOf(lost);
        StudySession session = sessionFor(protocol, participant, plan, station, began);
        sessions.noteHolder(session.id(), station.id());
        audit.record("Sent a journal again", session.id());
        if (isKnown(lost.firstRecord())) {
            return session.id();
        }
        if (!session.id().equals(plan.session())) {
            join(session, plan.session());
        }
        if (began.isBefore(session.startedAt())) {
            repository.expectChange(session);
            repository.wasRunningAt(session.id(), began);
        }
        // A station that was heard after the journal began keeps the session: it may be running it out of reach.
        if (!session.isFinished()
                && sessions.heardOf(session.id(), began)
                && !session.station().equals(station.id())) {
            repository.handTo(session.id(), station);
        }
        return session.id();
    }

    /** The journal's own session; else the same one, begun anew; else a new one, of the participant or of a stand-in. */
    private StudySession sessionFor(
            Protocol protocol, Participant participant, SessionPlan plan, StationIdentity station, Instant began) {
        List<Participant> entries = new ArrayList<>(List.of(participant));
        entries.addAll(participants.standInsFor(participant));
        List<StudySession> all =
                entries.stream().flatMap(entry -> begunBy(entry).stream()).toList();
        Optional<StudySession> known = all.stream()
                .filter(session -> session.id().equals(plan.session()))
                .findFirst()
                .or(() -> all.stream()
                        .filter(session -> plan.runsAs(sessions.plan(session.id())))
                        .findFirst());
        if (known.isPresent()) {
            return known.get();
        }
        Study study = studies.version(protocol.study().id(), plan.protocolVersion());
        if (repository.find(plan.session()).isPresent() || !plans.isPossible(study, participant, plan)) {
            throw Refusal.conflict("Version " + plan.protocolVersion() + " of the study gives " + participant.code()
                    + " no such session as the journal's.");
        }
        for (Participant entry : entries) {
            List<StudySession> begun = begunBy(entry);
            if (begun.size() == plan.number() - 1
                    && entry.status() != Participant.Status.ERASED
                    && plans.assign(protocol, study, entry, begun, plan)) {
                return sessions.store(plan, study, entry, station, began);
            }
        }
        if (begunBy(participant).size() < plan.number()) {
            throw Refusal.conflict("This is session " + plan.number() + " of " + participant.code()
                    + ". The journals of their earlier sessions must come first.");
        }
        if (entries.stream().anyMatch(entry -> entry.status() == Participant.Status.ERASED)) {
            throw erased();
        }
        Participant standIn = restored.addStandInFor(participant, plan);
        plans.assign(protocol, study, standIn, List.of(), plan);
        return sessions.store(plan, study, standIn, station, began);
    }

    /** Its trials become the earlier attempts. While the new run goes on, they would finish its steps ahead of it. */
    private void join(StudySession begunAnew, UUID journal) {
        if (sessions.isRunning(begunAnew.id())) {
            throw Refusal.conflict("This session was begun anew after a restore, and is running on "
                    + Wording.quote(begunAnew.stationName()) + ". The journal is taken when it has ended there.");
        }
        String note = "This session was run before a restore too. Both runs are kept; check which attempts count.";
        notes.add(begunAnew.id(), null, SessionNotes.Kind.NOTE, "", note);
        repository.expectChange(begunAnew);

        // An erasure must reach this journal too.
        sql.update("delete from joined_journal where id = ?", journal);
        sql.update("insert into joined_journal (id, session_id) values (?, ?)", journal, begunAnew.id());
    }

    private List<StudySession> begunBy(Participant participant) {
        return repository.lockAllOf(participant.id());
    }

    static Refusal erased() {
        return Refusal.conflict("Its participant was erased, so nothing of theirs is taken. Delete this journal.");
    }

    private Instant startOf(LostSession lost) {
        Instant now = clock.instant();
        Instant said = lost.startedAt();
        return said == null || said.isAfter(now) || said.isBefore(Instant.EPOCH) ? now : said;
    }

    private boolean isKnown(UUID record) {
        return sql.exists(
                "select 1 from attempt where id = ? union select 1 from step_event where id = ?", record, record);
    }
}
