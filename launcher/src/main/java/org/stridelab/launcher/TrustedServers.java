package org.stridelab.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.WrongServer;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.server.https.ServedCertificate;

/** The servers that a command believes over HTTPS, beside those that Java does. */
final class TrustedServers {
    static final String VARIABLE = "STRIDELAB_TRUST";

    private TrustedServers() {}

    /** The user's own server on this computer, and the key or the file of certificates that the variable names. */
    static Http of(Terminal terminal) {
        Trust own = serverIn(terminal.defaultData("server"));
        String named = terminal.variable(VARIABLE).strip();
        try {
            if (named.startsWith(ServerKey.PREFIX)) {
                return new Http(own.and(new ServerKey(named)));
            }
            return new Http(named.isEmpty() ? own : with(own, Path.of(named)));
        } catch (IllegalArgumentException | IOException | CertificateException e) {
            throw new BadInputException(
                    VARIABLE,
                    "must be the whole key that the server prints at its start, " + ServerKey.PREFIX
                            + "...=, or name a PEM file of certificates that can be read");
        }
    }

    /** The same, once no server at these addresses has turned out to be one that the command could never talk to. */
    static Http checked(List<URI> addresses, Terminal terminal) throws InterruptedException {
        Http http = of(terminal);
        for (URI address : addresses) {
            ServerAddress.mistake(address, http).ifPresent(wrong -> {
                throw new BadInputException("--server", advice(wrong));
            });
        }
        return http;
    }

    /** A client for these servers, which sends the user's token. */
    static ServerClient client(List<URI> addresses, Terminal terminal) throws InterruptedException {
        String token = terminal.token();
        return checked(addresses, terminal).client(addresses, token, terminal::say);
    }

    /** The server that uses this data folder, if it speaks HTTPS. */
    static Trust serverIn(Path folder) {
        try {
            return with(Trust.DEFAULT, folder.resolve(ServedCertificate.FILE));
        } catch (IOException | CertificateException e) {
            return Trust.DEFAULT;
        }
    }

    /** It does not quote the key, since whoever copied it from here would trust whatever answered. */
    private static String advice(WrongServer wrong) {
        return wrong.getMessage()
                + (wrong.key().isEmpty()
                        ? ""
                        : " Nothing was sent to it. Set " + VARIABLE
                                + " to the key that the server prints at its start, or to the PEM file of your lab's authority.");
    }

    private static Trust with(Trust before, Path file) throws IOException, CertificateException {
        try (InputStream in = Files.newInputStream(file)) {
            Collection<? extends Certificate> found =
                    CertificateFactory.getInstance("X.509").generateCertificates(in);
            if (found.isEmpty()) {
                throw new CertificateException("The file is empty");
            }
            Trust trust = before;
            for (Certificate certificate : found) {
                trust = trust.and((X509Certificate) certificate);
            }
            return trust;
        }
    }
}
