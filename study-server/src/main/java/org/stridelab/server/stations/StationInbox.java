package org.stridelab.server.stations;

import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Sending;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.server.participants.Participant;
import org.stridelab.server.participants.Participants;
import org.stridelab.server.sessions.Sessions;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** The station's end of a sending: it hears of it with a heartbeat, takes the session, and says when it is done. */
@Service
class StationInbox {
    private record Pending(Sending sending, UUID participant, boolean taken, boolean lapsed) {}

    private final Stations stations;
    private final PluginFit plugins;
    private final StationBoard board;
    private final Sessions sessions;
    private final Studies studies;
    private final Participants participants;
    private final JdbcClient jdbc;
    private final Ages ages;

    StationInbox(
            Stations stations,
            PluginFit plugins,
            StationBoard board,
            Sessions sessions,
            Studies studies,
            Participants participants,
            JdbcClient jdbc,
            Ages ages) {
        this.stations = stations;
        this.plugins = plugins;
        this.board = board;
        this.sessions = sessions;
        this.studies = studies;
        this.participants = participants;
        this.jdbc = jdbc;
        this.ages = ages;
    }

    /** What the station is to start. One that it has taken is never offered again, even if it has restarted since. */
    Optional<Sending> offer(UUID station, StationReport report) {
        Pending pending = report.busy() ? null : pending(station).orElse(null);
        if (pending == null) {
            return Optional.empty();
        }
        if (pending.taken() || pending.sending().id().equals(report.lastSending())) {
            jdbc.sql("delete from sending where station_id = ? and id = ?")
                    .params(station, pending.sending().id())
                    .update();
            return Optional.empty();
        }
        return pending.lapsed() ? Optional.empty() : Optional.of(pending.sending());
    }

    /** Gives a paired station a session that was sent to it, or that it holds. */
    @Transactional
    Handover take(String study, SessionRequest request) {
        Participant participant = lockParticipant(study, request.participant());
        StationIdentity station = stations.lock(request.station().id());
        UUID followed = request.sending();
        boolean sent = pending(station.id())
                .filter(pending -> !pending.lapsed() && pending.participant().equals(participant.id()))
                .filter(pending ->
                        followed == null || followed.equals(pending.sending().id()))
                .isPresent();
        if (sent) {
            jdbc.sql("update sending set taken = true where station_id = ?")
                    .param(station.id())
                    .update();
        } else if (followed != null || !holds(station.id(), participant)) {
            throw notSent();
        }
        // Another station may have begun with another build since this one was sent the session.
        board.find(station.id()).ifPresent(line -> plugins.require(line, studies.current(study), participant));
        return sessions.handOver(study, new SessionRequest(participant.code(), station, request.inputSource(), null));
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
        return !jdbc.sql("select id from study_session where participant_id = ? and station_id = ?")
                .params(participant.id(), station)
                .query(UUID.class)
                .list()
                .isEmpty();
    }

    private Optional<Pending> pending(UUID station) {

        return jdbc.sql("select g.id, g.participant_id, g.taken, g.sent_at, p.study_id, p.code"
                        + " from sending g join participant p on p.id = g.participant_id where g.station_id = ?")
                .param(station)
                .query((row, index) -> new Pending(
                        new Sending(row.getObject("id", UUID.class), row.getString("study_id"), row.getString("code")),
                        row.getObject("participant_id", UUID.class),
                        row.getBoolean("taken"),
                        !ages.isWithin(StationBoard.SENDING_LIFETIME, row.getObject("sent_at", OffsetDateTime.class))))
                .optional();
    }

    private static Refusal notSent() {
        return Refusal.forbidden("The session was not sent to this station, or not picked up in time. Send it again.");
    }
}
