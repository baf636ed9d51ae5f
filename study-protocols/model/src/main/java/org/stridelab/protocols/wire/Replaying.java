package org.stridelab.protocols.wire;

import java.util.Base64;
import java.util.List;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.session.StoredAttempt;

/**
 * Tells the browser station to show a stored attempt.
 *
 * @param mode "replay"
 * @param recording in Base64
 */
public record Replaying(String mode, String recording) {
    public static Replaying of(List<SessionRecord> records) {
        return new Replaying("replay", Base64.getEncoder().encodeToString(RecordStream.encodeAll(records)));
    }

    public StoredAttempt attempt() {
        return StoredAttempt.read(Base64.getDecoder().decode(recording));
    }
}
