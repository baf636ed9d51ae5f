package org.stridelab.server.accounts;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.time.Ages;
import org.stridelab.server.web.PrivateLinks;

/**
 * Slows the guessing of passwords to one a minute. Failures are charged to the typed name, whether or not it is an
 * account's, and to the address. A browser in which the account has logged in before has a counter of its own
 * instead, so that a stranger's guesses never keep anybody out of their usual browser.
 */
@Service
record LoginThrottle(Accounts accounts, Sql sql, Ages ages) {
    static final Duration WAIT = Duration.ofMinutes(1);
    static final Duration BROWSER_MEMORY = Duration.ofDays(365);

    private static final Duration MEMORY = Duration.ofMinutes(15);
    private static final int MAX_FOR_A_NAME = 5;
    private static final int MAX_FOR_AN_ADDRESS = 20;

    private record Counter(String key, int most) {}

    boolean mustWait(String name, Origin origin) {
        return counters(name, origin).stream().anyMatch(this::isSpent);
    }

    /**
     * Counts an attempt whose password has been checked. False if other attempts used up the allowance meanwhile:
     * then its outcome must not be told, or many guesses at once would all be answered.
     */
    boolean settle(String name, Origin origin, boolean right) {
        return sql.inTransaction(() -> {
            accounts.lock();
            List<Counter> counters = counters(name, origin);
            if (counters.stream().anyMatch(this::isSpent)) {
                return false;
            }
            OffsetDateTime now = ages.now();
            sql.update("delete from login_failure where failed_at < ?", now.minus(MEMORY));
            if (right) {
                forget(counters.get(0));
            } else {
                counters.forEach(counter -> sql.update(
                        "insert into login_failure (id, counter, failed_at) values (?, ?, ?)",
                        UUID.randomUUID(),
                        counter.key(),
                        now));
            }
            return true;
        });
    }

    /** The cookie by which this browser is known from now on. Several accounts can share one. */
    String remember(String name, Origin origin) {
        return sql.inTransaction(() -> {
            accounts.lock();
            String cookie = origin.browser().isEmpty() ? PrivateLinks.newToken() : origin.browser();
            OffsetDateTime now = ages.now();
            sql.update(
                    "delete from known_browser where username = ? and (sha256 = ? or seen_at < ?)",
                    name,
                    Sha256.hex(cookie),
                    now.minus(BROWSER_MEMORY));
            sql.update(
                    "insert into known_browser (username, sha256, seen_at) values (?, ?, ?)",
                    name,
                    Sha256.hex(cookie),
                    now);
            return cookie;
        });
    }

    /** After a reset, the owner need not wait, and whoever knew the old password is a stranger. */
    void startAfresh(String name) {
        forget(counterOf(name));
        sql.update("delete from known_browser where username = ?", name);
    }

    void forgetAll() {
        sql.inTransaction(() -> sql.update("delete from login_failure"));
    }

    /** The first is the one that the right password clears. */
    private List<Counter> counters(String name, Origin origin) {
        String browser = Sha256.hex(origin.browser());
        boolean known = Account.isName(name)
                && sql.exists("select 1 from known_browser where username = ? and sha256 = ?", name, browser);
        return known
                ? List.of(new Counter("browser " + browser + " " + name, MAX_FOR_A_NAME))
                : List.of(counterOf(name), new Counter("address " + origin.address(), MAX_FOR_AN_ADDRESS));
    }

    /** People type their password into the name's field, so too little is kept to find the text again. */
    private static Counter counterOf(String name) {
        return new Counter("name " + Sha256.hex(name).substring(0, 6), MAX_FOR_A_NAME);
    }

    private boolean isSpent(Counter counter) {
        String query = "select failed_at from login_failure where counter = ? order by failed_at desc";
        List<OffsetDateTime> failures = sql.list(OffsetDateTime.class, query, counter.key()).stream()
                .filter(failure -> ages.isWithin(MEMORY, failure))
                .toList();
        return failures.size() >= counter.most() && ages.isWithin(WAIT, failures.get(0));
    }

    private void forget(Counter counter) {
        sql.update("delete from login_failure where counter = ?", counter.key());
    }
}
