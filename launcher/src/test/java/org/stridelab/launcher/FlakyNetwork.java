package org.stridelab.launcher;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.stridelab.server.Api;

/** Stands between a station and the test's own server, and loses requests or replies when told to. */
final class FlakyNetwork implements AutoCloseable {
    final AtomicInteger repliesToLose = new AtomicInteger();
    final AtomicInteger requestsLost = new AtomicInteger();
    volatile boolean down;

    private final HttpServer proxy;
    private final ExecutorService threads = Executors.newCachedThreadPool();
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
        proxy.stop(0);
        threads.shutdown();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (down) {
                requestsLost.incrementAndGet();
                return;
            }
            String path = exchange.getRequestURI().toString();
            Api.Reply reply = api.sendAs(
                    Api.TOKEN, exchange.getRequestMethod(), path, HttpRequest.BodyPublishers.ofByteArray(body));
            if (path.endsWith("/records") && repliesToLose.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                return;
            }
            exchange.sendResponseHeaders(reply.status(), reply.bytes().length);
            exchange.getResponseBody().write(reply.bytes());
        }
    }
}
