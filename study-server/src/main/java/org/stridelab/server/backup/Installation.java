package org.stridelab.server.backup;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.PrivateLinks;

/** What tells this lab's database from another's, and from itself before a restore. */
@Component
public class Installation {
    /** {@code to} is the backup's moment. */
    public record Restore(Instant at, Instant to) {}

    private record Row(
            String secret,
            String series,
            @Nullable Instant at,
            @Nullable Instant moment) {}

    /** It changes only while no server runs. */
    private final Row row;

    Installation(Sql sql) {
        sql.update(
                "update installation set secret = ?, series = coalesce(series, ?) where secret is null",
                PrivateLinks.newToken(),
                newSeries());
        row = sql.find(Row.class, "select secret, series, restored_at as at, restored_to as moment from installation")
                .orElseThrow();
    }

    static void noteRestore(Sql sql, Instant takenAt) {
        sql.update(
                "update installation set series = ?, restored_at = current_timestamp, restored_to = ?",
                newSeries(),
                takenAt);
    }

    /** The name by which stations know the last restore; null if there has been none. */
    public @Nullable String restoreName() {
        return row.at() == null ? null : row.series();
    }

    /** An id whose second half signs its first and {@code subject}. */
    public UUID newId(String subject) {
        return idOf(UUID.randomUUID().getMostSignificantBits(), subject);
    }

    /** Whether this lab made the id for that subject, even if a restore has lost all about it. */
    public boolean hasMade(UUID id, String subject) {
        return id.equals(idOf(id.getMostSignificantBits(), subject));
    }

    /** A secret for one purpose, which outlasts a restore. It gives away no other, and no id: what ids sign begins with a number. */
    public byte[] secretFor(String purpose) {
        return sign("secret for " + purpose);
    }

    String series() {
        return row.series();
    }

    Optional<Restore> lastRestore() {
        return Optional.ofNullable(row.at()).map(at -> new Restore(at, Objects.requireNonNull(row.moment())));
    }

    private UUID idOf(long random, String subject) {
        // The top two bits say that it is an ordinary UUID.
        return new UUID(random, ByteBuffer.wrap(sign(random + " " + subject)).getLong() >>> 2 | Long.MIN_VALUE);
    }

    private byte[] sign(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(row.secret().getBytes(StandardCharsets.UTF_8), mac.getAlgorithm()));
            return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime must have HmacSHA256", e);
        }
    }

    private static String newSeries() {
        return PrivateLinks.newToken().substring(0, 8);
    }
}
