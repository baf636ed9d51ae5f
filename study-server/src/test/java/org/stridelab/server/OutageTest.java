package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.storage.Storage;

/** PostgreSQL is reached through a relay, which can freeze as a stopped process does, or hang up. */
@Tag(SharedServer.RUN_ONCE)
@Timeout(120)
class OutageTest {
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile boolean frozen;
    private volatile boolean stopped;

    @Test
    void healthAndPagesSayThatTheDatabaseIsGoneAndThenRecover(@TempDir Path data) throws Exception {
        try (Postgres real = Postgres.newDatabase();
                ServerSocket relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            URI address = URI.create(real.url().substring("jdbc:".length()));
            threads.submit(() -> relay(relay, address));
            Storage storage = new Postgres(
                            "jdbc:postgresql://127.0.0.1:" + relay.getLocalPort() + address.getPath(),
                            real.user(),
                            real.password())
                    .storage(data);
            try (StudyServer server = StudyServer.start(new ServerOptions(storage)
                    .listenOn("127.0.0.1", 0)
                    .adminPassword(SharedServer.PASSWORD, false)
                    .token(Api.TOKEN))) {
                Api api = new Api(server.address());
                Console console = new Console(api);
                frozen = true;
                isGoneUntil(api, console, () -> frozen = false);
                stopped = true;
                for (Socket socket : sockets) {
                    socket.close();
                }
                isGoneUntil(api, console, () -> stopped = false);
            }
            real.jdbc().sql("drop schema public cascade; create schema public").update();
            assertThatIOException().isThrownBy(storage::open).withMessageContainingAll("is gone", "stridelab restore");
            assertThatIOException()
                    .isThrownBy(new Storage(data, Map.of())::open)
                    .withMessageContaining("Set SPRING_DATASOURCE_URL");
        } finally {
            threads.shutdownNow();
        }
    }

    /** The outage lasts until all three are answered, so a request that waits for its end never returns. */
    private static void isGoneUntil(Api api, Console console, Runnable mend) throws Exception {
        List<String> paths = List.of("/", "/actuator/health", "/api/v1/studies");
        assertThat(Api.atOnce(
                        3,
                        i -> i < 2
                                ? console.get(paths.get(i)).statusCode()
                                : api.get("/studies").status()))
                .containsOnly(503);
        assertThat(console.get("/").body()).contains("Check that PostgreSQL runs");
        mend.run();
        Api.await(
                "it is back",
                () -> console.get("/actuator/health").statusCode() == 200
                        && console.get("/").statusCode() == 200);
    }

    private Void relay(ServerSocket relay, URI to) throws IOException {
        while (true) {
            Socket client = relay.accept();
            if (stopped) {
                client.close();
                continue;
            }
            Socket database = new Socket(to.getHost(), to.getPort());
            sockets.addAll(List.of(client, database));
            threads.submit(() -> pump(client, database));
            threads.submit(() -> pump(database, client));
        }
    }

    private Void pump(Socket from, Socket to) throws Exception {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[1 << 16];
            for (int count = from.getInputStream().read(bytes);
                    count >= 0;
                    count = from.getInputStream().read(bytes)) {
                while (frozen) {
                    Thread.sleep(20);
                }
                to.getOutputStream().write(bytes, 0, count);
            }
            return null;
        }
    }
}
