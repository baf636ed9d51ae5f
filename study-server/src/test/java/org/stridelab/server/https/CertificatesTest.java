package org.stridelab.server.https;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;
import org.stridelab.server.queries.Sql;

@ExtendWith(SharedServer.class)
class CertificatesTest {
    private final Instant now = Instant.now();
    private MadeCertificate made;

    @TempDir
    private Path folder;

    private X509Certificate get(Instant at, String... names) {
        try {
            return made.get(List.of(names), at).certificate();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static List<Object> names(X509Certificate certificate) throws Exception {
        return certificate.getSubjectAlternativeNames().stream()
                .<Object>map(name -> name.get(1))
                .toList();
    }

    @Test
    void serversAgreeOnOneKeyWhichOutlastsAddressesAndYears(StudyServer server) throws Exception {
        made = new MadeCertificate(new Sql(SharedServer.database(server), new TransactionTemplate()));
        List<X509Certificate> atOnce = Api.atOnce(4, number -> get(now, "10.0.0." + number));
        X509Certificate first = get(now);
        ServerKey key = ServerKey.of(first.getPublicKey().getEncoded());
        assertThat(atOnce)
                .map(shown -> ServerKey.of(shown.getPublicKey().getEncoded()))
                .containsOnly(key);
        assertThat(names(first)).containsExactlyInAnyOrder("10.0.0.0", "10.0.0.1", "10.0.0.2", "10.0.0.3");
        assertThat(get(now.plus(Duration.ofDays(700)), "10.0.0.2")).isEqualTo(first);

        // What Apple's devices demand.
        assertThat(first.getExtendedKeyUsage()).containsExactly("1.3.6.1.5.5.7.3.1");
        assertThat(Duration.between(
                        first.getNotBefore().toInstant(), first.getNotAfter().toInstant()))
                .isLessThan(Duration.ofDays(825));

        X509Certificate moved = get(now, "lab.example.org");
        assertThat(names(moved)).contains("lab.example.org", "10.0.0.1");
        assertThat(ServerKey.of(moved.getPublicKey().getEncoded())).isEqualTo(key);
        // The second is a clock that was put right again.
        for (Instant moment : List.of(now.plus(Duration.ofDays(900)), now)) {
            get(moment).checkValidity(Date.from(moment));
            assertThat(ServerKey.of(get(moment).getPublicKey().getEncoded())).isEqualTo(key);
        }
        made.forget();
        assertThat(ServerKey.of(get(now, "localhost").getPublicKey().getEncoded()))
                .isNotEqualTo(key);
    }

    private static void isRefused(Path certificate, Path key, Path blamed, String reason) {
        assertThatThrownBy(new LabCertificate(certificate, key)::check)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(blamed + ": ")
                .hasMessageContaining(reason);
    }

    @Test
    void aLabsFilesThatCannotServeAreNamedWithTheReason() throws Exception {
        MadeUpCertificate good = MadeUpCertificate.selfSigned(now);
        Path certificate = good.writeCertificate(folder.resolve("lab.pem"));
        Path key = good.writeKey(folder.resolve("lab.key"));
        Path both =
                Files.writeString(folder.resolve("both.pem"), Files.readString(key) + Files.readString(certificate));
        new LabCertificate(certificate, key).check();
        new LabCertificate(both, both).check();

        Path missing = folder.resolve("missing");
        isRefused(missing, key, missing, "no such file");
        isRefused(key, key, key, "no PEM certificate");
        isRefused(certificate, certificate, certificate, "no PEM private key");
        Path locked = Files.writeString(
                folder.resolve("locked.key"), Files.readString(key).replace("PRIVATE", "ENCRYPTED PRIVATE"));
        isRefused(certificate, locked, locked, "the key is encrypted");
        MadeUpCertificate old = MadeUpCertificate.selfSigned(now.minus(Duration.ofDays(900)));
        Path oldKey = old.writeKey(folder.resolve("old.key"));
        isRefused(certificate, oldKey, oldKey, "not the key of the first certificate");
        isRefused(old.writeCertificate(certificate), oldKey, certificate, "expired");
    }
}
