package org.stridelab.server.visits;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What comes next for a visitor.
 *
 * @param session the number of the session that it is about
 * @param from when that session can start, while they are {@link Kind#WAITING}
 * @param until when that session should start at the latest, while they are waiting
 * @param unwell whether a sickness rating has ended their travel, in their latest session or for good
 */
record Stage(
        Kind kind,
        int session,
        @Nullable Instant from,
        @Nullable Instant until,
        boolean unwell) {
    Stage(Kind kind, int session, boolean unwell) {
        this(kind, session, null, null, unwell);
    }

    enum Kind {
        CONSENT("reading the consent form"),
        DECLINED("declined"),
        ADVICE("reading the safety advice"),
        READY("at a session"),
        UNSENT("data is missing"),
        WAITING("between sessions"),
        HALTED("waiting for the study"),
        DONE("finished"),
        WITHDRAWN("withdrawn"),
        EXCLUDED("excluded");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        /** For the console. */
        public String words() {
            return words;
        }
    }

    boolean mayRun(int number) {
        return kind == Kind.READY && session == number;
    }
}
