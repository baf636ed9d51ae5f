package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Wording;

/** Checks that keep a record storable and printable. */
final class RecordChecks {
    private static final Instant LATEST = Instant.parse("9000-01-01T00:00:00Z");
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]{0,39}");

    private RecordChecks() {}

    static void time(Instant time) {
        if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
            throw new IllegalArgumentException("the time " + time + " is out of range");
        }
    }

    static void name(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    Wording.quote(name) + " must be up to 40 lower-case letters, digits, - and _");
        }
    }

    static void clockOffset(@Nullable Double offsetS) {
        if (offsetS != null && !(Math.abs(offsetS) < 1e10)) {
            throw new IllegalArgumentException("the clock offset is out of range");
        }
    }
}
