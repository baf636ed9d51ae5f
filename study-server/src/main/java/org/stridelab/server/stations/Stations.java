package org.stridelab.server.stations;

import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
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
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.sessions.SessionErasure;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** The paired stations, with the hash of each one's token and its last sign of life. */
@Service
record Stations(Sql sql, Clock clock, Ages ages, Removals removals, Audit audit) implements StationTokens {
    private static final String COUNTING_ON = """
            select study_id as study, code as participant from participant where id in (
                select participant_id from study_session where station_id = ? and finished_at is null
                union select participant_id from sending where station_id = ?
                union select participant_id from booking where station_id = ? and ends_at > ?)
            and withdrawn_at is null
            """;

    @Override
    public Optional<UUID> stationOf(String presented) {
        return sql.find(
                UUID.class,
                "select id from station where secret_sha256 = ? and revoked_at is null",
                Sha256.hex(presented));
    }

    /** Empty for a secret that is not known. A paired station asks at each start, and may bring a new name. */
    Optional<PairingReply.State> recognise(StationIdentity station, String secretSha256) {
        int paired = sql.update(
                "update station set name = ? where id = ? and secret_sha256 = ? and revoked_at is null",
                station.name(),
                station.id(),
                secretSha256);
        if (paired > 0) {
            return Optional.of(PairingReply.State.PAIRED);
        }
        // An approval may have come between the two statements, so the second does not rely on the first.
        return sql.find(
                row -> station.id().equals(row.getObject("id", UUID.class)) && row.getObject("revoked_at") == null
                        ? PairingReply.State.PAIRED
                        : PairingReply.State.SPENT,
                "select id, revoked_at from station where secret_sha256 = ?",
                secretSha256);
    }

    /** A station that was paired before keeps its id, and with it the right to upload what it holds. */
    void pair(StationIdentity station, String secretSha256, Viewer by) {
        sql.requireTransaction();
        // A station names its own id, and pairing ends the token that this id had.
        requireToRevoke(station.id(), by, "pair it again");
        Object[] values = {station.name(), secretSha256, clock.instant(), by.name(), station.id()};
        int known = sql.update(
                "update station set name = ?, secret_sha256 = ?, paired_at = ?, paired_by = ?, revoked_at = null where id = ?",
                values);
        if (known == 0) {
            sql.update(
                    "insert into station (name, secret_sha256, paired_at, paired_by, id) values (?, ?, ?, ?, ?)",
                    values);
        }
        sql.update("delete from station_pulse where station_id = ?", station.id());
        sql.update("insert into station_pulse (station_id) values (?)", station.id());
        audit.record("Paired the station " + Wording.quote(station.name()));
    }

    /** It can end a session of any study, so the log of each one that counts on the station says so. */
    StationIdentity revoke(UUID id, Viewer by) {
        return sql.inTransaction(() -> {
            StationIdentity station = lock(id);
            requireToRevoke(id, by, "revoke it");
            String what = "Revoked the token of the station " + Wording.quote(station.name());
            List<RouteTargets.Target> affected =
                    sql.list(RouteTargets.Target.class, COUNTING_ON, id, id, id, clock.instant());
            affected.forEach(target -> audit.record(what, target.study(), target.participant()));
            if (affected.isEmpty()) {
                audit.record(what);
            }
            revoke(id);
            return station;
        });
    }

    @EventListener
    void revokeAgain(Removal removal) {
        removal.idIf(Removal.Kind.STATION).ifPresent(this::revoke);
    }

    boolean isKnown(UUID id) {
        return sql.exists("select 1 from station where id = ?", id);
    }

    /** Those that the viewer may revoke. */
    List<UUID> revocableBy(Viewer viewer) {
        return sql.list(
                UUID.class, "select id from station where paired_by = ? or ?", viewer.name(), viewer.isAdministrator());
    }

    /** What it has last said may name them. It says it again within a second, if it still holds. */
    @EventListener
    void forget(Erasure erasure) {
        sql.update(
                "update station_pulse set heard_at = null, report = null where position(? in report) > 0",
                " of " + erasure.code() + " ");
        sql.update("delete from sending where participant_id = ?", erasure.participant());
    }

    @EventListener
    void forget(SessionErasure erasure) {
        sql.update("update station_pulse set session_id = null where session_id = ?", erasure.session());
    }

    private void revoke(UUID id) {
        sql.update("update station set revoked_at = coalesce(revoked_at, ?) where id = ?", clock.instant(), id);
        sql.update("delete from sending where station_id = ?", id);
        removals.add(Removal.Kind.STATION, id);
    }

    private void requireToRevoke(UUID id, Viewer by, String wish) {
        sql.statement("select name, paired_by from station where id = ? and revoked_at is null", id)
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
    StationIdentity lock(UUID id) {
        sql.requireTransaction();
        return sql.find(
                        StationIdentity.class,
                        "select id, name from station where id = ? and revoked_at is null for update",
                        id)
                .orElseThrow(() -> Refusal.notFound("No station " + id + " is paired with this server."));
    }

    /** A report that says nothing new is written only every other second, since each write costs a commit. */
    void hear(Heartbeat heartbeat, StationReport report) {
        OffsetDateTime now = ages.now();
        sql.statement(Database.MAY_BE_LOST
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
