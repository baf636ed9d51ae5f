package org.stridelab.server.stations;

import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.protocols.wire.StationReport;
import org.stridelab.server.accounts.RouteTargets;
import org.stridelab.server.accounts.StationTokens;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.participants.BackupEraser;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.sessions.SessionErasure;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** The paired stations, with the hash of each one's token and its last sign of life. */
@Service
class Stations implements StationTokens {
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Ages ages;
    private final Removals removals;
    private final Audit audit;

    Stations(JdbcClient jdbc, Clock clock, Ages ages, Removals removals, Audit audit) {
        this.removals = removals;
        this.ages = ages;
        this.jdbc = jdbc;
        this.clock = clock;
        this.audit = audit;
    }

    @Override
    public Optional<UUID> stationOf(String presented) {
        return jdbc.sql("select id from station where secret_sha256 = ? and revoked_at is null")
                .param(Sha256.hex(presented))
                .query(UUID.class)
                .optional();
    }

    /** Empty for a secret that is not known. A paired station asks at each start, and may bring a new name. */
    Optional<PairingReply.State> recognise(StationIdentity station, String secretSha256) {
        int paired = jdbc.sql("update station set name = ? where id = ? and secret_sha256 = ? and revoked_at is null")
                .params(station.name(), station.id(), secretSha256)
                .update();
        if (paired > 0) {
            return Optional.of(PairingReply.State.PAIRED);
        }
        // An approval may have come between the two statements, so the second does not rely on the first.
        return jdbc.sql("select id, revoked_at from station where secret_sha256 = ?")
                .param(secretSha256)
                .query((row, index) ->
                        station.id().equals(row.getObject("id", UUID.class)) && row.getObject("revoked_at") == null
                                ? PairingReply.State.PAIRED
                                : PairingReply.State.SPENT)
                .optional();
    }

    /** A station that was paired before keeps its id, and with it the right to upload what it holds. */
    @Transactional(propagation = Propagation.MANDATORY)
    void pair(StationIdentity station, String secretSha256, Viewer by) {
        // A station names its own id, and pairing ends the token that this id had.
        requireToRevoke(station.id(), by, "pair it again");
        Object[] values = {station.name(), secretSha256, OffsetDateTime.now(clock), by.name(), station.id()};
        int known = jdbc.sql(
                        "update station set name = ?, secret_sha256 = ?, paired_at = ?, paired_by = ?, revoked_at = null where id = ?")
                .params(values)
                .update();
        if (known == 0) {
            jdbc.sql("insert into station (name, secret_sha256, paired_at, paired_by, id) values (?, ?, ?, ?, ?)")
                    .params(values)
                    .update();
        }
        jdbc.sql("delete from station_pulse where station_id = ?")
                .param(station.id())
                .update();
        jdbc.sql("insert into station_pulse (station_id) values (?)")
                .param(station.id())
                .update();
        audit.record("Paired the station " + Wording.quote(station.name()));
    }

    /** It can end a session of any study, so the log of each one that counts on the station says so. */
    @Transactional
    StationIdentity revoke(UUID id, Viewer by) {
        StationIdentity station = lock(id);
        requireToRevoke(id, by, "revoke it");
        String what = "Revoked the token of the station " + Wording.quote(station.name());
        List<RouteTargets.Target> affected = jdbc.sql("""
                        select study_id as study, code as participant from participant where id in (
                          select participant_id from study_session where station_id = :station and finished_at is null
                          union select participant_id from sending where station_id = :station
                          union select participant_id from booking where station_id = :station and ends_at > :now)
                          and withdrawn_at is null
                        """)
                .param("station", id)
                .param("now", OffsetDateTime.now(clock))
                .query(RouteTargets.Target.class)
                .list();
        affected.forEach(target -> audit.record(what, target.study(), target.participant()));
        if (affected.isEmpty()) {
            audit.record(what);
        }
        revoke(id);
        return station;
    }

    @EventListener
    void revokeAgain(Removal removal) {
        removal.idIf(Removal.Kind.STATION).ifPresent(this::revoke);
    }

    boolean isKnown(UUID id) {
        return jdbc.sql("select 1 from station where id = ?")
                .param(id)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    /** Those that the viewer may revoke. */
    List<UUID> revocableBy(Viewer viewer) {
        return jdbc.sql("select id from station where paired_by = ? or ?")
                .params(viewer.name(), viewer.isAdministrator())
                .query((row, index) -> row.getObject(1, UUID.class))
                .list();
    }

    /** What it has last said may name them. It says it again within a second, if it still holds. */
    @EventListener
    void forget(Erasure erasure) {
        jdbc.sql("update station_pulse set heard_at = null, report = null where position(? in report) > 0")
                .param(" of " + erasure.code() + " ")
                .update();
        jdbc.sql("delete from sending where participant_id = ?")
                .param(erasure.participant())
                .update();
    }

    @EventListener
    void forget(SessionErasure erasure) {
        jdbc.sql("update station_pulse set session_id = null where session_id = ?")
                .param(erasure.session())
                .update();
    }

    private void revoke(UUID id) {
        jdbc.sql("update station set revoked_at = coalesce(revoked_at, ?) where id = ?")
                .params(OffsetDateTime.now(clock), id)
                .update();
        jdbc.sql("delete from sending where station_id = ?").param(id).update();
        removals.add(Removal.Kind.STATION, id);
    }

    private void requireToRevoke(UUID id, Viewer by, String wish) {
        jdbc.sql("select name, paired_by from station where id = ? and revoked_at is null")
                .param(id)
                .query(row -> {
                    String pairedBy = row.getString(2);
                    if (!by.isAdministrator() && !by.name().equals(pairedBy)) {
                        throw Refusal.forbidden("The station " + Wording.quote(row.getString(1))
                                + " may be running another team's sessions. Only "
                                + (pairedBy.isEmpty() ? "" : pairedBy + ", who paired it, or ")
                                + "an administrator can " + wish + ".");
                    }
                });
    }

    /** The station, which stays paired and gets no other sending until the transaction ends. */
    @Transactional(propagation = Propagation.MANDATORY)
    StationIdentity lock(UUID id) {
        return jdbc.sql("select name from station where id = ? and revoked_at is null for update")
                .param(id)
                .query((row, index) -> new StationIdentity(id, row.getString("name")))
                .optional()
                .orElseThrow(() -> Refusal.notFound("No station " + id + " is paired with this server."));
    }

    /** A report that says nothing new is written only every other second, since each write costs a commit. */
    void hear(Heartbeat heartbeat, StationReport report) {
        OffsetDateTime now = ages.now();
        jdbc.sql(Database.MAY_BE_LOST
                        + "update station_pulse set heard_at = :now, session_id = :session, report = :report"
                        + " where station_id = :station and (heard_at is null or heard_at not between :recently and :now"
                        + " or report <> :report or session_id is distinct from cast(:session as uuid))")
                .param("recently", now.minusSeconds(2))
                .param("now", now)
                .param("session", heartbeat.session())
                .param("report", Messages.toText(report))
                .param("station", heartbeat.station().id())
                .update();
    }

    /** A report may name them, and a station says it again within a second. */
    static final class InBackups implements BackupEraser {
        @Override
        public String table() {
            return "station_pulse";
        }

        @Override
        public void erase(Row row, List<Person> erased) {
            Stream.of("heard_at", "session_id", "report").forEach(column -> row.set(column, null));
        }
    }
}
