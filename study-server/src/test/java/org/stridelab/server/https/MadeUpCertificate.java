package org.stridelab.server.https;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate with its key, as a lab's authority or another machine would have it. */
public final class MadeUpCertificate {
    private static final X500Principal AUTHORITY = new X500Principal("CN=Authority");

    private final KeyAndCertificate certified;

    private MadeUpCertificate(KeyPair key, X509Certificate certificate) {
        certified = new KeyAndCertificate(key.getPrivate(), List.of(certificate));
    }

    public static MadeUpCertificate selfSigned(Instant issuedAt) throws Exception {
        KeyPair key = SelfSigned.newKey();
        return new MadeUpCertificate(key, SelfSigned.issue(key, List.of("127.0.0.1"), issuedAt));
    }

    public static MadeUpCertificate authority() throws Exception {
        KeyPair key = SelfSigned.newKey();
        return sign(
                key,
                AUTHORITY,
                key.getPrivate(),
                Extension.create(Extension.basicConstraints, true, new BasicConstraints(true)));
    }

    /** For a test's own requests, as a browser whose warning was clicked away. Java still compares the names. */
    public static SSLContext trustingAny() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new TrustsAny()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }

    /** With a new key, and signed by this one. */
    public MadeUpCertificate issueFor(String ipAddress) throws Exception {
        GeneralNames names = new GeneralNames(new GeneralName(GeneralName.iPAddress, ipAddress));
        return sign(
                SelfSigned.newKey(),
                new X500Principal("CN=Server"),
                certified.key(),
                Extension.create(Extension.subjectAlternativeName, false, names));
    }

    public SSLContext serving() {
        return certified.bundle().createSslContext();
    }

    public Path writeCertificate(Path file) throws Exception {
        return Files.writeString(file, certified.certificatePem());
    }

    public Path writeKey(Path file) throws Exception {
        return Files.writeString(file, certified.keyPem());
    }

    private static MadeUpCertificate sign(KeyPair key, X500Principal subject, PrivateKey signer, Extension extension)
            throws Exception {
        Instant now = Instant.now();
        return new MadeUpCertificate(
                key,
                new JcaX509CertificateConverter()
                        .getCertificate(new JcaX509v3CertificateBuilder(
                                        AUTHORITY,
                                        BigInteger.valueOf(System.nanoTime()).abs(),
                                        Date.from(now.minus(Duration.ofDays(1))),
                                        Date.from(now.plus(Duration.ofDays(1))),
                                        subject,
                                        key.getPublic())
                                .addExtension(extension)
                                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer))));
    }

    private static final class TrustsAny implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String kind) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String kind) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
