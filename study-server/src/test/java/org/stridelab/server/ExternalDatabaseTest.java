package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void soDoesOneThatCannotBeReached() throws IOException {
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
