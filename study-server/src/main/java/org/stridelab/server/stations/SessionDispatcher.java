package org.stridelab.server.stations;

import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.sessions.Admission;
import org.stridelab.server.sessions.SessionState;
import org.stridelab.server.sessions.SessionStates;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/**
 * Sends a participant's session to a station, if both are free for it. The station hears of the sending with a
 * heartbeat, takes the session, and says when it is done.
 */
@Service
record SessionDispatcher(
        Stations stations,
        StationBoard board,
        PluginFit plugins,
        Studies studies,
        Participants participants,
        Admission admission,
        SessionStates states,
        Sessions sessions,
        Sql sql,
        Ages ages,
        Audit audit) {
    private record Pending(Sending sending, UUID participant, boolean taken, boolean lapsed) {}

    /** The study's lock keeps a participant from two stations, and the station's a station from two participants. */
    Sending send(UUID station, String study, String code) {
        return sql.inTransaction(() -> {
            Protocol protocol = studies.lock(study);
            stations.lock(station);
            Participant participant = participants.find(study, code);
            admission.require(protocol, participant, true);
            StationBoard.Line line = board.find(station).orElseThrow();
            requireReady(line, study, participant);
            plugins.require(line, protocol, participant);
            stationAwaiting(participant).or(() -> stationRunning(participant)).ifPresent(other -> {
                throw Refusal.conflict("The session of " + participant.code() + " is running on " + Wording.quote(other)
                        + ". Stop it there first.");
            });
            Sending sending = new Sending(UUID.randomUUID(), study, participant.code());
            sql.update("delete from sending where station_id = ?", station);
            sql.update(
                    "insert into sending (station_id, id, participant_id, sent_at, taken) values (?, ?, ?, ?, false)",
                    station,
                    sending.id(),
                    participant.id(),
                    ages.now());
            audit.record("Sent the session to the station " + Wording.quote(line.name()), study, participant.code());
            return sending;
        });
    }

    /** Names nobody of another study, which may be another team's. */
    private static void requireReady(StationBoard.Line station, String study, Participant participant) {
        String name = "The station " + Wording.quote(station.name());
        StationBoard.Session session = station.session();
        switch (station.state()) {
            case OFFLINE -> throw Refusal.conflict(name + " is offline. Start `stridelab station` on it.");
            case TROUBLE -> throw Refusal.conflict(name + " cannot start a session: " + station.trouble());
            case STARTING, RUNNING, BUSY ->
                throw Refusal.conflict(name + " is busy"
                        + (session == null || !session.study().equals(study)
                                ? "."
                                : " with " + session.participant() + " in " + session.study() + "."));
            case READY -> {}
        }
        String inputSource = Objects.requireNonNull(station.inputSource());
        if (participant.cohort() == Cohort.SIMULATED && !participant.cohort().admits(inputSource)) {
            throw Refusal.conflict(
                    participant.code()
                            + " is simulated; `stridelab simulate` or a station started with --simulated runs such participants.");
        }
        if (!participant.cohort().admits(inputSource)) {
            throw Refusal.conflict(name + " has the input source " + Wording.quote(inputSource)
                    + ", which does not belong in the " + participant.cohort().label() + " cohort.");
        }
    }

    private Optional<String> stationAwaiting(Participant participant) {
        record Sent(String name, OffsetDateTime at) {}
        String query =
                "select t.name, g.sent_at as at from sending g join station t on t.id = g.station_id where g.participant_id = ?";
        return sql.list(Sent.class, query, participant.id()).stream()
                .filter(sent -> ages.isWithin(StationBoard.SENDING_LIFETIME, sent.at()))
                .map(Sent::name)
                .findFirst();
    }

    private Optional<String> stationRunning(Participant participant) {
        return states.of(participant).stream()
                .filter(SessionState::running)
                .map(SessionState::stationName)
                .findFirst();
    }

    /** What the station is to start. One that it has taken is never offered again, even if it has restarted since. */
    Optional<Sending> offer(UUID station, StationReport report) {
        Pending pending = report.busy() ? null : pending(station).orElse(null);
        if (pending == null) {
            return Optional.empty();
        }
        if (pending.taken() || pending.sending().id().equals(report.lastSending())) {
            sql.update(
                    "delete from sending where station_id = ? and id = ?",
                    station,
                    pending.sending().id());
            return Optional.empty();
        }
        return pending.lapsed() ? Optional.empty() : Optional.of(pending.sending());
    }

    /** Gives a paired station a session that was sent to it, or that it holds. */
    Handover take(String study, SessionRequest request) {
        return sql.inTransaction(() -> {
            Participant participant = lockParticipant(study, request.participant());
            StationIdentity station = stations.lock(request.station().id());
            UUID followed = request.sending();
            boolean sent = pending(station.id())
                    .filter(pending ->
                            !pending.lapsed() && pending.participant().equals(participant.id()))
                    .filter(pending -> followed == null
                            || followed.equals(pending.sending().id()))
                    .isPresent();
            if (sent) {
                sql.update("update sending set taken = true where station_id = ?", station.id());
            } else if (followed != null || !holds(station.id(), participant)) {
                throw notSent();
            }
            // Another station may have begun with another build since this one was sent the session.
            board.find(station.id()).ifPresent(line -> plugins.require(line, studies.current(study), participant));
            return sessions.handOver(
                    study, new SessionRequest(participant.code(), station, request.inputSource(), null));
        });
    }

    /** A station is not told which studies and participants there are. */
    private Participant lockParticipant(String study, String code) {
        try {
            studies.lock(study);
            return participants.find(study, code);
        } catch (Refusal unknown) {
            throw notSent();
        }
    }

    private boolean holds(UUID station, Participant participant) {
        String query = "select 1 from study_session where participant_id = ? and station_id = ?";
        return sql.exists(query, participant.id(), station);
    }

    private Optional<Pending> pending(UUID station) {
        return sql.find(
                row -> new Pending(
                        new Sending(row.getObject("id", UUID.class), row.getString("study_id"), row.getString("code")),
                        row.getObject("participant_id", UUID.class),
                        row.getBoolean("taken"),
                        !ages.isWithin(StationBoard.SENDING_LIFETIME, row.getObject("sent_at", OffsetDateTime.class))),
                "select g.id, g.participant_id, g.taken, g.sent_at, p.study_id, p.code"
                        + " from sending g join participant p on p.id = g.participant_id where g.station_id = ?",
                station);
    }

    private static Refusal notSent() {
        return Refusal.forbidden("The session was not sent to this station, or not picked up in time. Send it again.");
    }
}
