package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.https.MadeUpCertificate;

@Tag(SharedServer.RUN_ONCE)
class ExternalDatabaseTest {
    @TempDir
    Path data;

    private void isRefused(String url, String user, String password, String reason) {
        ServerOptions options =
                new ServerOptions(new Postgres(url, user, password).storage(data)).listenOn("127.0.0.1", 0);
        assertThatIOException()
                .isThrownBy(() -> StudyServer.start(options).close())
                .withMessageContaining(reason)
                .withMessageNotContaining("\n")
                .withMessageNotContaining("hush");
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void aDatabaseThatCannotBeUsedGetsOneSentenceWithoutThePassword() throws Exception {
        try (Postgres good = Postgres.newDatabase();
                Postgres latin = Postgres.newDatabase("encoding 'LATIN1' locale 'C' locale_provider libc")) {
            good.storage(data.resolve("a")).read(connection -> {});
            new Postgres(good.url() + "?user=" + good.user() + "&password=" + good.password(), "", "")
                    .storage(data)
                    .read(connection -> {});
            isRefused(good.url(), good.user(), "hush", "refuses the user or the password");
            isRefused(good.url(), good.user(), "", "refuses the user or the password");
            isRefused(good.url() + "x", good.user(), good.password(), "does not exist");
            isRefused(good.url(), latin.user(), latin.password(), "does not let this user create tables");
            isRefused(latin.url(), latin.user(), latin.password(), "has the encoding LATIN1");
        }
    }

    @Test
    void troubleWithSslIsNotBlamedOnThePassword(@TempDir Path files) throws Exception {
        MadeUpCertificate authority = MadeUpCertificate.authority();
        Path right = authority.writeCertificate(files.resolve("right.pem"));
        Path wrong = MadeUpCertificate.selfSigned(Instant.now()).writeCertificate(files.resolve("wrong.pem"));
        SSLContext elsewhere = authority.issueFor("127.0.0.2").serving();
        isRefusedOverSsl(null, right, "has SSL off");
        isRefusedOverSsl(elsewhere, files.resolve("missing.pem"), "sslrootcert=FILE must name");
        isRefusedOverSsl(elsewhere, wrong, "shows a certificate that is not trusted");
        isRefusedOverSsl(elsewhere, right, "must have the name that its certificate has");
    }

    /** Answers the driver's first eight bytes as PostgreSQL does, which has SSL off where {@code ssl} is null. */
    private void isRefusedOverSsl(SSLContext ssl, Path root, String reason) throws IOException {
        try (ServerSocket door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(new FutureTask<>(() -> {
                        try (Socket caller = door.accept()) {
                            caller.getInputStream().readNBytes(8);
                            caller.getOutputStream().write(ssl == null ? 'N' : 'S');
                            return (ssl == null
                                            ? caller
                                            : ssl.getSocketFactory().createSocket(caller, null, true))
                                    .getInputStream()
                                    .read();
                        }
                    }))
                    .start();
            String url = "jdbc:postgresql://127.0.0.1:" + door.getLocalPort() + "/lab?sslmode=verify-full&sslrootcert=";
            isRefused(url + root, "lab", "hush", reason);
        }
    }

    @Test
    void aDatabaseThatCannotBeReachedGetsOneSentenceToo() throws IOException {
        try (ServerSocket hangsUp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> {
                        try {
                            hangsUp.accept().close();
                        } catch (IOException e) {
                            // The test is over.
                        }
                    })
                    .start();
            String place = "127.0.0.1:" + hangsUp.getLocalPort() + "/lab";
            isRefused("jdbc:postgresql://" + place + "?password=hush", "lab", "", place + " cannot be reached");
            isRefused("postgres://lab:hush@" + place, "", "", "must look like jdbc:postgresql://");
            isRefused("jdbc:postgresql://lab:hush@" + place, "", "", "must look like jdbc:postgresql://");
        }
    }
}
