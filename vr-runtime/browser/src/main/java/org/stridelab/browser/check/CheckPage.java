package org.stridelab.browser.check;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.stridelab.protocols.messages.Messages;

/** The JVM's side of a check: a page on loopback that runs the best build, and then the one in JavaScript. */
public final class CheckPage implements AutoCloseable {

    /**
     * How one build has fared.
     *
     * @param build "wasm" or "js"
     * @param text the program's answer, or what the page said of its failure
     */
    public record Report(String build, String browser, boolean failed, String text) {}

    private static final String PAGE = """
            <!doctype html><html lang="en"><meta charset="utf-8"><title>Stridelab's check</title>
            <p id="progress">Stridelab is checking this browser.</p><p id="trouble" hidden></p>
            <script type="application/json" id="station">%s</script>
            <script>
              const state = document.documentElement.dataset;
              const report = (failed, text) => fetch('/', {
                method: 'POST', body: JSON.stringify({build: state.build || '', browser: navigator.userAgent, failed, text})
              });
              addEventListener('stationchecked', event => report(false, event.detail).then(() => {
                if (state.build === 'wasm') location.search = 'build=js';
                else document.getElementById('progress').textContent = 'Done. The terminal has the result.';
              }));
              const trouble = document.getElementById('trouble');
              new MutationObserver(() => report(true, trouble.textContent)).observe(trouble, {childList: true});
            </script>
            <script type="module" src="/loader.js"></script>
            """;

    private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
    private final Function<String, Optional<URL>> files;
    private final byte[] page;
    private final HttpServer server;

    public CheckPage(Function<String, Optional<URL>> files, Object task) throws IOException {
        this.files = files;
        page = PAGE.formatted(Messages.toText(task).replace("<", "\\u003c")).getBytes(StandardCharsets.UTF_8);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    /** One for each build that the browser can run. */
    public List<Report> await(Duration patience) throws InterruptedException {
        List<Report> all = new ArrayList<>();
        while (all.stream().noneMatch(report -> report.build().equals("js"))) {
            Report report = reports.poll(patience.toSeconds(), TimeUnit.SECONDS);
            if (report == null) {
                throw new IllegalStateException("No browser has answered within " + patience.toMinutes() + " minutes.");
            }
            if (report.failed()) {
                throw new IllegalStateException(
                        "The browser says, of the build " + report.build() + ": " + report.text());
            }
            all.add(report);
        }
        return all;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String name = exchange.getRequestURI().getPath().substring(1);
            Optional<URL> file = name.matches("[\\w-]+\\.(js|wasm)") ? files.apply(name) : Optional.empty();
            if (exchange.getRequestMethod().equals("POST")) {
                Report report = Messages.read(exchange.getRequestBody().readAllBytes(), Report.class);
                exchange.sendResponseHeaders(204, -1);
                reports.add(report);
            } else if (name.isEmpty()) {
                send(exchange, "text/html", page);
            } else if (file.isPresent()) {
                try (InputStream in = file.orElseThrow().openStream()) {
                    send(exchange, name.endsWith(".js") ? "text/javascript" : "application/wasm", in.readAllBytes());
                }
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }

    private static void send(HttpExchange exchange, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }
}
