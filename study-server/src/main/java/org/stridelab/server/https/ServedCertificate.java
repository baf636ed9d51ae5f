package org.stridelab.server.https;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.net.TLSClientHelloExtractor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.ssl.SslBundleRegistrar;
import org.springframework.boot.ssl.SslBundleRegistry;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.storage.PrivateFiles;

/** Hands Tomcat the certificate, and its successors while the server runs. With plain HTTP, it has none. */
@Component
public class ServedCertificate implements SslBundleRegistrar {
    /** The value of {@code server.ssl.bundle}. */
    public static final String BUNDLE = "served";
    /** The copy in the data folder, for scripts and commands. It holds nothing secret. */
    public static final String FILE = "stridelab-certificate.pem";

    private static final Logger LOG = LoggerFactory.getLogger(ServedCertificate.class);

    /** The answer to plain HTTP. Programs go by its status, and a browser goes on to the same address with https. */
    private static final String USE_HTTPS = String.join(
            "\r\n",
            "HTTP/1.1 426 Upgrade Required",
            "Upgrade: TLS/1.3, HTTP/1.1",
            "Connection: Upgrade, close",
            "Content-Type: text/html;charset=UTF-8",
            "Cache-Control: no-store",
            "",
            "<!DOCTYPE html><title>Stridelab</title>",
            "<p>This server speaks HTTPS. Write https:// at the start of its address.</p>",
            "<script>location.replace(location.href.replace('http:', 'https:'))</script>",
            "");

    static {
        // Tomcat has no setting for it.
        TLSClientHelloExtractor.USE_TLS_RESPONSE = USE_HTTPS.getBytes(StandardCharsets.US_ASCII);
    }

    private final Optional<Https> https;
    private final MadeCertificate made;
    private @Nullable SslBundleRegistry registry;
    private volatile @Nullable KeyAndCertificate served;
    private String trouble = "";

    ServedCertificate(Optional<Https> https, Sql sql) throws GeneralSecurityException, IOException {
        this.https = https;
        made = new MadeCertificate(sql);
        if (https.isPresent()) {
            if (https.get().newKey()) {
                made.forget();
            }
            serve(https.get(), current(https.get(), Network.namesFor(https.get().host())));
        }
    }

    public Optional<X509Certificate> certificate() {
        return Optional.ofNullable(served).map(KeyAndCertificate::certificate);
    }

    public Optional<ServerKey> key() {
        return certificate().map(shown -> ServerKey.of(shown.getPublicKey().getEncoded()));
    }

    @Override
    public synchronized void registerBundles(SslBundleRegistry bundles) {
        registry = bundles;
        Optional.ofNullable(served).ifPresent(first -> bundles.registerBundle(BUNDLE, first.bundle()));
    }

    /** Takes up renewed files, or what another server has issued. New names wait for a start: tablets would warn again. */
    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    public synchronized void refresh() {
        if (https.isEmpty() || registry == null) {
            return;
        }
        try {
            KeyAndCertificate latest = current(https.get(), List.of());
            if (served == null || !latest.chain().equals(served.chain())) {
                registry.updateBundle(BUNDLE, latest.bundle());
                serve(https.get(), latest);
            }
            trouble = "";
        } catch (DataAccessException e) {
            LOG.debug("The certificate is looked at again when the database is back.", e);
        } catch (BadInputException | GeneralSecurityException | IOException e) {
            if (!trouble.equals(e.getMessage())) {
                trouble = String.valueOf(e.getMessage());
                LOG.warn("The server goes on with the certificate that it has. {}", trouble);
            }
        }
    }

    private KeyAndCertificate current(Https how, List<String> names) throws GeneralSecurityException, IOException {
        return how.lab().isPresent() ? how.lab().get().read(Instant.now()) : made.get(names, Instant.now());
    }

    private void serve(Https how, KeyAndCertificate certified) throws GeneralSecurityException {
        served = certified;
        try {
            byte[] pem = certified.certificatePem().getBytes(StandardCharsets.US_ASCII);
            PrivateFiles.replace(how.folder().resolve(FILE), pem);
        } catch (IOException e) {
            LOG.warn("The data folder gets no copy of the certificate: {}", e.toString());
        }
    }
}
