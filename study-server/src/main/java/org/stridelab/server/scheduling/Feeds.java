package org.stridelab.server.scheduling;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.accounts.Credentials;
import org.stridelab.server.accounts.Role;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.PrivateLinks;
import org.stridelab.server.web.Refusal;

/** Each experimenter's private calendar feed. */
@Service
class Feeds {
    private static final Duration LOOKS_BACK = Duration.ofDays(90);

    private final Bookings bookings;
    private final Teams teams;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Removals removals;
    private final Audit audit;

    Feeds(Bookings bookings, Teams teams, JdbcClient jdbc, Clock clock, Removals removals, Audit audit) {
        this.removals = removals;
        this.bookings = bookings;
        this.teams = teams;
        this.jdbc = jdbc;
        this.clock = clock;
        this.audit = audit;
    }

    Optional<String> pathOf(String username) {
        return jdbc.sql("select token from calendar_feed where username = ?")
                .param(username)
                .query((row, index) -> "/p/calendar/" + row.getString("token") + ".ics")
                .optional();
    }

    /** Gives the feed a new address, or its first. */
    @Transactional
    void renew(String username) {
        end(username);
        jdbc.sql("insert into calendar_feed (username, token) values (?, ?)")
                .params(username, PrivateLinks.newToken())
                .update();
        audit.record("Made a new address for their calendar feed");
    }

    @EventListener
    void end(Credentials.Ended ended) {
        end(ended.username());
    }

    @EventListener
    void endAgain(Removal removal) {
        if (removal.kind() == Removal.Kind.CALENDAR_FEED) {
            jdbc.sql("select username from calendar_feed").query((row, index) -> row.getString(1)).list().stream()
                    .filter(username -> pathOf(username).map(Sha256::hex).equals(Optional.of(removal.subject())))
                    .forEach(this::end);
        }
    }

    private void end(String username) {
        bookings.lock();
        pathOf(username).ifPresent(path -> removals.add(Removal.Kind.CALENDAR_FEED, Sha256.hex(path)));
        jdbc.sql("delete from calendar_feed where username = ?").param(username).update();
    }

    /** The owner's bookings in the studies that they may run at this moment. */
    byte[] read(String token) {
        String owner = Optional.of(token)
                .filter(PrivateLinks::isToken)
                .flatMap(known -> jdbc.sql(
                                "select a.username from calendar_feed f join account a on a.username = f.username"
                                        + " where f.token = ? and not a.disabled and a.role <> ?")
                        .params(known, Role.ANALYST.name())
                        .query(String.class)
                        .optional())
                .orElseThrow(() -> Refusal.notFound("There is no calendar at this address."));
        Map<String, Boolean> mayRun = new HashMap<>();
        return CalendarFile.feed(
                owner,
                bookings.ledBy(owner, clock.instant().minus(LOOKS_BACK)).stream()
                        .filter(booking -> mayRun.computeIfAbsent(
                                booking.study(),
                                study -> teams.experimentersOf(study).contains(owner)))
                        .toList());
    }
}
