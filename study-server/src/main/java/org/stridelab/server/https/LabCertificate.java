package org.stridelab.server.https;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.ssl.pem.PemContent;
import org.stridelab.protocols.files.BadInputException;

/** The lab's own certificate and its private key, as PEM files. One file may hold both. */
public record LabCertificate(Path certificateFile, Path keyFile) {
    private static final int MAX_BYTES = 1_000_000;

    /** Throws {@link BadInputException} if a server could not use them. */
    public void check() {
        read(Instant.now());
    }

    KeyAndCertificate read(Instant now) {
        KeyAndCertificate certified = new KeyAndCertificate(key(), chain());
        X509Certificate certificate = certified.certificate();
        if (!belongTogether(certified.key(), certificate)) {
            throw refusal(
                    keyFile,
                    "this is not the key of the first certificate in " + certificateFile
                            + ". The server's own certificate comes first, and then those of its authorities");
        }
        Instant from = certificate.getNotBefore().toInstant();
        Instant until = certificate.getNotAfter().toInstant();
        if (now.isAfter(until)) {
            throw refusal(
                    certificateFile,
                    "the certificate expired at " + until + ". Renew it, or leave out --certificate and --key");
        }
        if (now.isBefore(from)) {
            throw refusal(certificateFile, "the certificate is valid only from " + from + ". Is the clock right?");
        }
        return certified;
    }

    private List<X509Certificate> chain() {
        try {
            return PemContent.of(text(certificateFile)).getCertificates();
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw refusal(
                    certificateFile, "it holds no PEM certificate, which starts with -----BEGIN CERTIFICATE-----");
        }
    }

    private PrivateKey key() {
        String text = text(keyFile);
        if (text.contains("BEGIN ENCRYPTED") || text.contains("4,ENCRYPTED")) {
            throw refusal(
                    keyFile,
                    "the key is encrypted. This writes a copy that is not: openssl pkey -in \"" + keyFile
                            + "\" -out plain.key");
        }
        try {
            return Objects.requireNonNull(PemContent.of(text).getPrivateKey());
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw refusal(
                    keyFile, "it holds no PEM private key, which starts with a line like -----BEGIN PRIVATE KEY-----");
        }
    }

    private boolean belongTogether(PrivateKey key, X509Certificate certificate) {
        String algorithm = switch (key.getAlgorithm()) {
            case "RSA" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            default -> throw refusal(keyFile, "browsers need an RSA or EC key, and this one is " + key.getAlgorithm());
        };
        try {
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static String text(Path file) {
        if (!Files.isRegularFile(file)) {
            throw refusal(file, "there is no such file, or this user may not look into its folder");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAX_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw refusal(file, "this user may not read it");
        }
    }

    private static BadInputException refusal(Path file, String why) {
        return new BadInputException(file.toString(), why);
    }
}
