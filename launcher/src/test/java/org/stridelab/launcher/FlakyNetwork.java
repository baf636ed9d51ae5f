package org.stridelab.launcher;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.server.Api;

/** Stands between a station and the test's own server, and loses requests or replies when told to. */
final class FlakyNetwork implements AutoCloseable {
    final AtomicInteger repliesToLose = new AtomicInteger();
    final AtomicInteger requestsLost = new AtomicInteger();
    volatile boolean down;
    /** It passes no heartbeat, and goes down as it answers a request for a session. */
    volatile boolean downAfterHandover;
    /** Other than 0, the status with which the network itself answers, as a proxy or a captive portal would. */
    volatile int portalStatus;
    /** Acknowledges uploads without passing them on, like a server that is later restored from a backup. */
    volatile boolean forgetting;

    volatile boolean stallNextHeartbeat;
    /** A larger upload gets a proxy's own "too large". */
    volatile int mostRecords = Integer.MAX_VALUE;

    private final HttpServer proxy;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Api api;

    FlakyNetwork(Api api) throws IOException {
        this.api = api;
        proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", this::forward);
        proxy.setExecutor(threads);
        proxy.start();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + proxy.getAddress().getPort());
    }

    @Override
    public void close() {
        closed.complete(null);
        proxy.stop(0);
        threads.shutdown();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (loses(exchange)) {
                requestsLost.incrementAndGet();
                return;
            }
            String path = exchange.getRequestURI().toString();
            if (portalStatus != 0) {
                requestsLost.incrementAndGet();
                answer(exchange, portalStatus, "text/html", Api.json("<h1>Please log in</h1>"));
                return;
            }
            if (path.contains("/records") && RecordStream.readAll(body).size() > mostRecords) {
                requestsLost.incrementAndGet();
                answer(exchange, 413, "text/html", Api.json("<h1>Too large</h1>"));
                return;
            }
            if (forgetting && path.endsWith("/records")) {
                requestsLost.incrementAndGet();
                answer(
                        exchange,
                        200,
                        "application/json",
                        Messages.toBytes(new Receipt(RecordStream.readAll(body).size(), 0, null, null)));
                return;
            }
            if (stallNextHeartbeat && path.endsWith("/heartbeats")) {
                stallNextHeartbeat = false;
                exchange.sendResponseHeaders(200, 100);
                exchange.getResponseBody().flush();
                closed.join();
                return;
            }
            Api.Reply reply = api.sendAs(
                    Api.TOKEN, exchange.getRequestMethod(), path, HttpRequest.BodyPublishers.ofByteArray(body));
            if (path.endsWith("/records") && repliesToLose.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                return;
            }
            if (downAfterHandover && path.endsWith("/sessions")) {
                down = true;
            }
            if (reply.status() == 204) {
                exchange.sendResponseHeaders(204, -1);
                return;
            }
            answer(
                    exchange,
                    reply.status(),
                    reply.headers().firstValue("Content-Type").orElseThrow(),
                    reply.bytes());
        }
    }

    private boolean loses(HttpExchange exchange) {
        return down || (downAfterHandover && exchange.getRequestURI().getPath().endsWith("/heartbeats"));
    }

    private static void answer(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
