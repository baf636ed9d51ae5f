package org.stridelab.server.scheduling;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.server.accounts.Role;
import org.stridelab.server.accounts.Staff;
import org.stridelab.server.web.PrivateLinks;
import org.stridelab.server.web.Refusal;

/** Each experimenter's private calendar feed. */
@Service
class Feeds {
    private static final Duration LOOKS_BACK = Duration.ofDays(90);

    private final Bookings bookings;
    private final Staff staff;
    private final JdbcClient jdbc;
    private final Clock clock;

    Feeds(Bookings bookings, Staff staff, JdbcClient jdbc, Clock clock) {
        this.bookings = bookings;
        this.staff = staff;
        this.jdbc = jdbc;
        this.clock = clock;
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
        bookings.lock();
        jdbc.sql("delete from calendar_feed where username = ?").param(username).update();
        jdbc.sql("insert into calendar_feed (username, token) values (?, ?)")
                .params(username, PrivateLinks.newToken())
                .update();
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
                                study -> staff.experimentersOf(study).contains(owner)))
                        .toList());
    }
}
