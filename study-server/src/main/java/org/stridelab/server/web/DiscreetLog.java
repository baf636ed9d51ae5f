package org.stridelab.server.web;

import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lays out every entry of the log, whoever wrote it, without private links and without what a database quotes of a row.
 * Logs get pasted into bug reports, and no erasure reaches them.
 */
public final class DiscreetLog extends PatternLayout {
    /** The rest of a private link, even a mistyped one, and a link's token wherever else it stands. A hash is longer. */
    private static final Pattern LINK = Pattern.compile(
            "(?i)(?<=/p/[a-z]{1,12}/)[^\\s\"'\\]]+|(?:(?<=%[0-9a-f]{2})|(?<![0-9a-f]))[0-9a-f]{32}(?![0-9a-f])");

    /** The SQL states that are about no row: connections, logins, syntax, resources, shutdowns, and H2's file. */
    private static final Pattern ABOUT_NO_ROW = Pattern.compile("(08|28|3D|42|53|57P|58).*|900(20|28|30|31|48|97|98)");

    @Override
    public String doLayout(ILoggingEvent event) {
        String text = super.doLayout(event);
        if (event.getThrowableProxy() instanceof ThrowableProxy thrown) {
            text = withoutRows(text, thrown.getThrowable());
        }
        return LINK.matcher(text).replaceAll("***");
    }

    /** Wherever such a message stands, since the exceptions around it repeat it. They also name the statement. */
    private static String withoutRows(String text, Throwable thrown) {
        Map<String, String> standIns = new TreeMap<>(
                Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        collect(thrown, null, standIns, Collections.newSetFromMap(new IdentityHashMap<>()));
        String rest = text;
        for (Map.Entry<String, String> message : standIns.entrySet()) {
            rest = rest.replace(message.getKey(), message.getValue());
        }
        return rest;
    }

    /** {@code state} is that of an error about a row which this one has caused. */
    private static void collect(
            @Nullable Throwable thrown, @Nullable String state, Map<String, String> standIns, Set<Throwable> seen) {
        if (thrown == null || !seen.add(thrown)) {
            return;
        }
        String own = state;
        if (thrown instanceof SQLException sql && sql.getSQLState() != null) {
            // A batch's message has the statement with its values, whatever went wrong.
            boolean harmless =
                    ABOUT_NO_ROW.matcher(sql.getSQLState()).matches() && !(sql instanceof BatchUpdateException);
            own = harmless ? null : sql.getSQLState();
        }
        String message = thrown.getMessage();
        if (own != null && message != null && !message.isEmpty() && !(thrown instanceof IOException)) {
            standIns.put(message, "SQL state " + own + ", whose message may quote a row");
        }
        collect(thrown.getCause(), own, standIns, seen);
        for (Throwable other : thrown.getSuppressed()) {
            collect(other, own, standIns, seen);
        }
    }
}
