package org.stridelab.server.ingest;

import java.util.function.BooleanSupplier;
import org.stridelab.analysis.export.ReplayState;
import org.stridelab.protocols.session.StoredAttempt;

/** Runs a recording's inputs again. The server knows no engine, so whoever starts it hands it one, which must run no plug-in. */
public interface Replayer {
    Replayer NONE =
            (attempt, goOn) -> new Finding(ReplayState.UNVERIFIED, "This server was started without an engine.");

    /** What came of a replay, and unless it is verified, why. The note may quote what a visitor sent. */
    record Finding(ReplayState state, String note) {
        private static final int LONGEST_NOTE = 500;

        public Finding {
            note = note.substring(0, Math.min(LONGEST_NOTE, note.length())).replaceAll("[\\p{Cc}\\p{Cs}]", " ");
        }
    }

    /** {@code goOn} is asked at every tick. Once it says no, the attempt is unverified. */
    Finding replay(StoredAttempt attempt, BooleanSupplier goOn);
}
