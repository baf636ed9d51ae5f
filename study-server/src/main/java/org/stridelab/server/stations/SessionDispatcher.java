package org.stridelab.server.stations;

import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.sessions.Admission;
import org.stridelab.server.sessions.SessionState;
import org.stridelab.server.sessions.SessionStates;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** Sends a participant's session to a station, if both are free for it. */
@Service
class SessionDispatcher {
    private final Stations stations;
    private final StationBoard board;
    private final PluginFit plugins;
    private final Studies studies;
    private final Participants participants;
    private final Admission admission;
    private final SessionStates states;
    private final JdbcClient jdbc;
    private final Ages ages;
    private final Audit audit;

    SessionDispatcher(
            Stations stations,
            StationBoard board,
            PluginFit plugins,
            Studies studies,
            Participants participants,
            Admission admission,
            SessionStates states,
            JdbcClient jdbc,
            Ages ages,
            Audit audit) {
        this.stations = stations;
        this.board = board;
        this.plugins = plugins;
        this.studies = studies;
        this.participants = participants;
        this.admission = admission;
        this.states = states;
        this.jdbc = jdbc;
        this.ages = ages;
        this.audit = audit;
    }

    /** The study's lock keeps a participant from two stations, and the station's a station from two participants. */
    @Transactional
    Sending send(UUID station, String study, String code) {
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
        jdbc.sql("delete from sending where station_id = ?").param(station).update();
        jdbc.sql("insert into sending (station_id, id, participant_id, sent_at, taken) values (?, ?, ?, ?, false)")
                .params(station, sending.id(), participant.id(), ages.now())
                .update();
        audit.record("Sent the session to the station " + Wording.quote(line.name()), study, participant.code());
        return sending;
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
        return jdbc
                .sql(
                        "select t.name, g.sent_at from sending g join station t on t.id = g.station_id where g.participant_id = ?")
                .param(participant.id())
                .query((row, index) -> Map.entry(row.getString(1), row.getObject(2, OffsetDateTime.class)))
                .list()
                .stream()
                .filter(sent -> ages.isWithin(StationBoard.SENDING_LIFETIME, sent.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private Optional<String> stationRunning(Participant participant) {
        return states.of(participant).stream()
                .filter(SessionState::running)
                .map(SessionState::stationName)
                .findFirst();
    }
}
