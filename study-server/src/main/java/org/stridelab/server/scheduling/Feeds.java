package org.stridelab.server.scheduling;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.accounts.Credentials;
import org.stridelab.server.accounts.Role;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.Removals;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.PrivateLinks;
import org.stridelab.server.web.Refusal;

/** Each experimenter's private calendar feed. */
@Service
record Feeds(Bookings bookings, Teams teams, Sql sql, Clock clock, Removals removals, Audit audit) {
    private static final Duration LOOKS_BACK = Duration.ofDays(90);

    Optional<String> pathOf(String username) {
        return sql.find(row -> "/p/calendar/" + row.getString("token") + ".ics", """
                select token from calendar_feed where username = ?
                """, username);
    }

    /** Gives the feed a new address, or its first. */
    void renew(String username) {
        sql.inTransaction(() -> {
            end(username);
            sql.update("insert into calendar_feed (username, token) values (?, ?)", username, PrivateLinks.newToken());
            audit.record("Made a new address for their calendar feed");
        });
    }

    @EventListener
    void end(Credentials.Ended ended) {
        end(ended.username());
    }

    @EventListener
    void endAgain(Removal removal) {
        if (removal.kind() == Removal.Kind.CALENDAR_FEED) {
            sql.list(String.class, "select username from calendar_feed").stream()
                    .filter(username -> pathOf(username).map(Sha256::hex).equals(Optional.of(removal.subject())))
                    .forEach(this::end);
        }
    }

    private void end(String username) {
        bookings.lock();
        pathOf(username).ifPresent(path -> removals.add(Removal.Kind.CALENDAR_FEED, Sha256.hex(path)));
        sql.update("delete from calendar_feed where username = ?", username);
    }

    /** The owner's bookings in the studies that they may run at this moment. */
    byte[] read(String token) {
        Optional<String> found = !PrivateLinks.isToken(token)
                ? Optional.empty()
                : sql.find(String.class, """
                        select a.username from calendar_feed f join account a on a.username = f.username
                        where f.token = ? and not a.disabled and a.role <> ?
                        """, token, Role.ANALYST.name());
        String owner = found.orElseThrow(() -> Refusal.notFound("There is no calendar at this address."));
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
