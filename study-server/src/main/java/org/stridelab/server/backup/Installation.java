package org.stridelab.server.backup;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.stridelab.server.web.PrivateLinks;

/** What tells this lab's database from another's, and from itself before a restore. */
@Component
public class Installation {
    /** {@code to} is the backup's moment. */
    public record Restore(Instant at, Instant to) {}

    private record Row(
            String secret, String series, @Nullable Restore restore) {}

    /** It changes only while no server runs. */
    private final Row row;

    Installation(JdbcClient jdbc) {
        jdbc.sql("update installation set secret = ?, series = coalesce(series, ?) where secret is null")
                .params(PrivateLinks.newToken(), newSeries())
                .update();
        row = jdbc.sql("select secret, series, restored_at, restored_to from installation")
                .query((found, index) -> {
                    OffsetDateTime at = found.getObject(3, OffsetDateTime.class);
                    return new Row(
                            found.getString(1),
                            found.getString(2),
                            at == null
                                    ? null
                                    : new Restore(
                                            at.toInstant(),
                                            found.getObject(4, OffsetDateTime.class)
                                                    .toInstant()));
                })
                .single();
    }

    static void noteRestore(Connection connection, Instant takenAt) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement(
                "update installation set series = ?, restored_at = current_timestamp, restored_to = ?")) {
            update.setString(1, newSeries());
            update.setObject(2, takenAt.atOffset(ZoneOffset.UTC));
            update.executeUpdate();
        }
    }

    /** The name by which stations know the last restore; null if there has been none. */
    public @Nullable String restoreName() {
        return row.restore() == null ? null : row.series();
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
        return Optional.ofNullable(row.restore());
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
