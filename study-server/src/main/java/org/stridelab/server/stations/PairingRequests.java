package org.stridelab.server.stations;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.wire.KeyedCode;
import org.stridelab.protocols.wire.PairingCode;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.https.ServedCertificate;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.Database;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.Refusal;

/** Stations that wait for their code to be typed. Anybody can ask, so their number and their time are limited. */
@Service
class PairingRequests {
    private record Waiting(UUID id, String name, String secretSha256, OffsetDateTime askedAt) {}

    private static final String IN_BETWEEN = "and if it is the same, another machine stands between that station and"
            + " this server. If that is your own proxy, name its certificate in STRIDELAB_TRUST at the station.";

    private static final int MAX_WAITING = 1000;
    private static final int MAX_FROM_ONE_ADDRESS = 100;
    /** Counted from the last time that the station asked, which it does every second. */
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    private final Stations stations;
    private final StationBoard board;
    private final Sql sql;
    private final Ages ages;
    private final ServedCertificate certificate;

    /** Of the codes that this server gave out, and that have not lapsed. */
    private final Map<PairingCode, String> addresses = new HashMap<>();

    PairingRequests(Stations stations, StationBoard board, Sql sql, Ages ages, ServedCertificate certificate) {
        this.certificate = certificate;
        this.stations = stations;
        this.board = board;
        this.sql = sql;
        this.ages = ages;
    }

    /** Looks among the waiting first: in the other order, an approval in between would leave the secret in neither. */
    PairingReply ask(PairingRequest request, String address) {
        String hash = Sha256.hex(request.secret());
        StationIdentity station = request.station();
        return renew(station, hash)
                .map(code -> waiting(code, station))
                .or(() -> stations.recognise(station, hash).map(state -> new PairingReply(state, "", null)))
                .orElseGet(() -> waiting(add(station, hash, address), station));
    }

    /** Makes the secret of the station that shows this code its token. */
    @Transactional
    StationIdentity approve(String typed, Viewer by) {
        Optional<KeyedCode> keyed = KeyedCode.parse(typed);
        Waiting request = keyed.flatMap(code -> certificate.key().map(code::readWith))
                .or(() -> PairingCode.parse(typed))
                .flatMap(this::lock)
                .orElseThrow(() -> Refusal.notFound("No station is showing the code " + Wording.quote(typed.strip())
                        + ". Compare it with the one on the lab computer, "
                        + (keyed.isEmpty() ? "which looks like K7M-4PX or K7M-4PX-9TD-3RA." : IN_BETWEEN)));
        // A station names its own id, and must not take a working station's place and sessions by it.
        board.find(request.id()).filter(StationBoard.Line::isHeard).ifPresent(other -> {
            throw Refusal.conflict("This station has the same id as " + Wording.quote(other.name())
                    + ", which is paired and switched on. If its folder was copied from there, give it an empty one.");
        });
        sql.update("delete from pairing_request where secret_sha256 = ?", request.secretSha256());
        String tokenSha256 = keyed.map(code -> Sha256.hex(KeyedCode.token(request.secretSha256(), code.salt())))
                .orElse(request.secretSha256());
        StationIdentity station = new StationIdentity(request.id(), request.name());
        stations.pair(station, tokenSha256, by);
        return station;
    }

    private Optional<Waiting> lock(PairingCode code) {
        return sql.find(
                        Waiting.class,
                        "select station_id as id, station_name as name, secret_sha256, asked_at from pairing_request where code = ? for update",
                        code.key())
                .filter(request -> ages.isWithin(LIFETIME, request.askedAt()));
    }

    private Optional<PairingCode> renew(StationIdentity station, String hash) {
        sql.update(
                Database.MAY_BE_LOST
                        + "update pairing_request set station_id = ?, station_name = ?, asked_at = ? where secret_sha256 = ?",
                station.id(),
                station.name(),
                ages.now(),
                hash);
        return sql.find(String.class, "select code from pairing_request where secret_sha256 = ?", hash)
                .map(PairingCode::new);
    }

    /** One at a time, or a burst of requests would pass the limit together. */
    private synchronized PairingCode add(StationIdentity station, String hash, String address) {
        Optional<PairingCode> addedMeanwhile = renew(station, hash);
        if (addedMeanwhile.isPresent()) {
            return addedMeanwhile.get();
        }
        OffsetDateTime now = ages.now();
        sql.update("delete from pairing_request where asked_at <= ?", now.minus(LIFETIME));
        List<PairingCode> taken =
                sql.list(row -> new PairingCode(row.getString("code")), "select code from pairing_request");
        addresses.keySet().retainAll(Set.copyOf(taken));
        if (Collections.frequency(addresses.values(), address) >= MAX_FROM_ONE_ADDRESS) {
            throw Refusal.tooMany("Too many stations at this address are waiting to be paired.");
        }
        if (taken.size() >= MAX_WAITING) {
            throw Refusal.tooMany("Too many stations are waiting to be paired.");
        }
        PairingCode code = PairingCode.random();
        while (taken.contains(code)) {
            code = PairingCode.random();
        }
        sql.update(
                "insert into pairing_request (code, secret_sha256, station_id, station_name, asked_at)"
                        + " values (?, ?, ?, ?, ?)",
                code.key(),
                hash,
                station.id(),
                station.name(),
                now);
        addresses.put(code, address);
        return code;
    }

    /** A revoked station gets its proof too, and then hears over a connection that it trusts that its token is spent. */
    private PairingReply waiting(PairingCode code, StationIdentity station) {
        Optional<String> proof = certificate
                .key()
                .flatMap(key -> sql.find(String.class, "select secret_sha256 from station where id = ?", station.id())
                        .map(key::proofOf));
        return new PairingReply(PairingReply.State.WAITING, code.shown(), proof.orElse(null));
    }
}
