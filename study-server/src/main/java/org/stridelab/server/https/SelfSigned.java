package org.stridelab.server.https;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * Makes certificates by Apple's rules, which are the strictest that a tablet has: alternative names, the purpose of a
 * server, SHA-2, and at most 825 days. They are no authority's, so a device that installs one trusts nothing else by it.
 */
final class SelfSigned {
    private static final Duration LIFETIME = Duration.ofDays(800);
    /** For a tablet whose clock is behind. */
    private static final Duration BACKDATED = Duration.ofDays(2);

    private static final SecureRandom RANDOM = new SecureRandom();

    private SelfSigned() {}

    static KeyPair newKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    static X509Certificate issue(KeyPair key, List<String> names, Instant now)
            throws GeneralSecurityException, IOException {
        X500Principal name = new X500Principal("CN=Stridelab server");
        GeneralName[] alternatives = names.stream()
                .map(one -> new GeneralName(IPAddress.isValid(one) ? GeneralName.iPAddress : GeneralName.dNSName, one))
                .toArray(GeneralName[]::new);
        try {
            return new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v3CertificateBuilder(
                                    name,
                                    new BigInteger(127, RANDOM),
                                    Date.from(now.minus(BACKDATED)),
                                    Date.from(now.plus(LIFETIME)),
                                    name,
                                    key.getPublic())
                            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                            .addExtension(
                                    Extension.extendedKeyUsage,
                                    false,
                                    new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(alternatives))
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate())));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
