package org.stridelab.server.https;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.ssl.pem.PemContent;
import org.stridelab.server.queries.Sql;

/**
 * The certificate that the server makes. It is in the database, so that servers share it and a backup holds it. Stations
 * know the server by its key, so the key stays when the certificate is issued again.
 */
record MadeCertificate(Sql sql) {
    private record Stored(KeyAndCertificate certified, String pem, List<String> names) {
        static Stored of(ResultSet row) throws SQLException {
            String pem = row.getString("certificate");
            PrivateKey key = Objects.requireNonNull(
                    PemContent.of(row.getString("private_key")).getPrivateKey());
            KeyAndCertificate certified =
                    new KeyAndCertificate(key, PemContent.of(pem).getCertificates());
            return new Stored(certified, pem, List.of(row.getString("names").split(" ")));
        }

        boolean serves(List<String> wanted, Instant now) {
            X509Certificate certificate = certified.certificate();
            return names.containsAll(wanted)
                    && !certificate.getNotBefore().toInstant().isAfter(now)
                    && certificate.getNotAfter().toInstant().isAfter(now.plus(RENEWED_BEFORE));
        }

        KeyPair key() {
            return new KeyPair(certified.certificate().getPublicKey(), certified.key());
        }
    }

    private static final Duration RENEWED_BEFORE = Duration.ofDays(30);
    /** Earlier names are kept, for the other servers and for a laptop that comes back to a network. */
    private static final int MAX_EARLIER_NAMES = 50;

    /** Issues one only if the stored one lacks a name or is about to expire, since tablets then warn again. */
    KeyAndCertificate get(List<String> names, Instant now) throws GeneralSecurityException, IOException {
        while (true) {
            Optional<Stored> stored = read();
            if (stored.isPresent() && stored.get().serves(names, now)) {
                return stored.get().certified();
            }
            KeyPair key = stored.isPresent() ? stored.get().key() : SelfSigned.newKey();
            Stream<String> earlier =
                    stored.stream().flatMap(old -> old.names().stream()).limit(MAX_EARLIER_NAMES);
            List<String> all = Stream.concat(names.stream(), earlier).distinct().toList();
            KeyAndCertificate issued =
                    new KeyAndCertificate(key.getPrivate(), List.of(SelfSigned.issue(key, all, now)));
            // Of two servers that get here at once, one changes nothing, and then reads what the other has stored.
            sql.update(
                    "update made_certificate set private_key = ?, certificate = ?, names = ?"
                            + " where coalesce(certificate, '') = ?",
                    issued.keyPem(),
                    issued.certificatePem(),
                    String.join(" ", all),
                    stored.map(Stored::pem).orElse(""));
        }
    }

    void forget() {
        sql.update("update made_certificate set private_key = null, certificate = null, names = null");
    }

    private Optional<Stored> read() {
        return sql.find(
                Stored::of,
                "select private_key, certificate, names from made_certificate where certificate is not null");
    }
}
