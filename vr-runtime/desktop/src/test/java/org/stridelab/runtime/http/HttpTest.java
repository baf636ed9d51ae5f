package org.stridelab.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.Transport;

@Timeout(30)
class HttpTest {
    private static final Duration HASTY = Duration.ofSeconds(1);
    private static final Duration PATIENT = Duration.ofMinutes(1);
    private static final Http HTTP = new Http(Trust.DEFAULT);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final List<HttpExchange> heard = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setExecutor(threads);
        server.start();
    }

    @AfterEach
    void stop() {
        ended.complete(null);
        server.stop(0);
        threads.shutdown();
    }

    private String serve(String path, HttpHandler handler) {
        server.createContext(path, exchange -> {
            heard.add(exchange);
            handler.handle(exchange);
        });
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    private static void begin(HttpExchange exchange, long length) throws IOException {
        exchange.sendResponseHeaders(200, length);
        exchange.getResponseBody().write(1);
        exchange.getResponseBody().flush();
    }

    private static Transport.Request post(String address, int bytes) {
        return Transport.Request.of("POST", address, "text/plain", new byte[bytes]);
    }

    private static Transport.Reply<byte[]> send(Duration patience, Transport.Request request)
            throws IOException, InterruptedException {
        return HTTP.send(request, patience);
    }

    private static byte[] download(Duration patience, String address) throws IOException, InterruptedException {
        try (InputStream in =
                HTTP.open(Transport.Request.get(address), patience).body()) {
            return in.readAllBytes();
        }
    }

    @Test
    void silenceAfterTheHeadersTimesOut() {
        String address = serve("/", exchange -> {
            begin(exchange, 100);
            ended.join();
        });
        assertThatIOException().isThrownBy(() -> send(HASTY, post(address, 0))).withMessage("no whole answer in 1 s");
        assertThatIOException().isThrownBy(() -> download(HASTY, address));
    }

    @Test
    void onlyADownloadMayOutlastThePatience() throws Exception {
        String address = serve("/", exchange -> {
            begin(exchange, 16);
            for (int i = 0; i < 15; i++) {
                LockSupport.parkNanos(100_000_000);
                exchange.getResponseBody().write(1);
                exchange.getResponseBody().flush();
            }
            exchange.close();
        });
        assertThat(download(HASTY, address)).hasSize(16);
        assertThatIOException().isThrownBy(() -> send(HASTY, post(address, 0))).withMessage("no whole answer in 1 s");
    }

    /** A length of 0 asks for chunks. */
    @ParameterizedTest
    @ValueSource(ints = {100, 0})
    void aCutReplyFails(int length) {
        String address = serve("/", exchange -> {
            begin(exchange, length);
            throw new IOException("drops the connection");
        });
        assertThatIOException().isThrownBy(() -> send(PATIENT, post(address, 0)));
        assertThatIOException().isThrownBy(() -> download(PATIENT, address));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sending", "waiting", "reading"})
    void anInterruptEndsACall(String phase) throws Exception {
        CompletableFuture<Void> reached = new CompletableFuture<>();
        String address = serve("/", exchange -> {
            if (phase.equals("reading")) {
                begin(exchange, 100);
            }
            reached.complete(null);
            ended.join();
        });
        FutureTask<?> call =
                new FutureTask<>(() -> send(PATIENT, post(address, phase.equals("sending") ? 1 << 25 : 0)));
        Thread caller = new Thread(call);
        caller.start();
        reached.get();
        Thread.sleep(100);
        caller.interrupt();
        assertThatThrownBy(() -> call.get(5, TimeUnit.SECONDS)).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aPostIsNotRepeatedWhenAKeptConnectionIsLost() throws Exception {
        send(PATIENT, post(serve("/fine", exchange -> exchange.sendResponseHeaders(204, -1)), 0));
        String lost = serve("/lost", HttpExchange::close);
        assertThatIOException().isThrownBy(() -> send(PATIENT, post(lost, 1)));
        assertThat(heard).hasSize(2);
    }

    @Test
    void aRedirectIsReturnedAndTheConnectionKept() throws Exception {
        String address = serve("/", exchange -> {
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(302, -1);
        });
        for (int i = 0; i < 2; i++) {
            Transport.Request request =
                    Transport.Request.get(address).bearer("secret").with(Map.of("Extra", "more"));
            assertThat(send(PATIENT, request).status()).isEqualTo(302);
        }
        assertThat(heard).hasSize(2);
        assertThat(heard.get(1).getRemoteAddress()).isEqualTo(heard.get(0).getRemoteAddress());
        assertThat(heard.get(1).getRequestHeaders().getFirst("Authorization")).isEqualTo("Bearer secret");
        assertThat(heard.get(1).getRequestHeaders().getFirst("Extra")).isEqualTo("more");
    }

    @Test
    void aPortThatNothingCanListenOnIsNoServer() {
        assertThatThrownBy(() -> send(PATIENT, Transport.Request.get("http://127.0.0.1:0/")))
                .isInstanceOf(Transport.UnreachableException.class);
    }

    @Test
    void onlyProblemDetailsGiveAReason() {
        assertThat(ServerClient.detail("{\"detail\": \"No.\"}".getBytes(UTF_8))).contains("No.");
        for (String other : List.of("", "{}", "<h1>Please log in</h1>")) {
            assertThat(ServerClient.detail(other.getBytes(UTF_8))).isEmpty();
        }
    }
}
