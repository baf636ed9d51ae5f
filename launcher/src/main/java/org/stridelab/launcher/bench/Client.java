package org.stridelab.launcher.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.runtime.client.Transport;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;

/** A token's or a browser's requests, each made once: a refusal ends the benchmark. */
final class Client {
    private static final Pattern CSRF = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    private final Http http;
    private final URI server;
    private final String token;
    private final Map<String, String> cookies = new HashMap<>();
    private String csrf = "";

    Client(URI server, String token, Trust trust) {
        this(new Http(trust), server, token);
    }

    private Client(Http http, URI server, String token) {
        this.http = http;
        this.server = server;
        this.token = token;
    }

    Client as(String otherToken) {
        return new Client(http, server, otherToken);
    }

    Client browser(String password) throws IOException {
        Client browser = as("");
        browser.submit("/login", Map.of("username", "admin", "password", password));
        browser.csrf = "";
        return browser;
    }

    byte[] post(String path, byte[] body) throws IOException {
        try (InputStream in = open("/api/v1" + path, "application/octet-stream", body)) {
            return in.readAllBytes();
        }
    }

    <T> T call(String path, Object message, Class<T> reply) throws IOException {
        return Messages.read(post(path, Messages.toBytes(message)), reply);
    }

    Receipt upload(SessionPlan plan, List<? extends SessionRecord> records) throws IOException {
        return Messages.read(
                post("/sessions/" + plan.session() + "/records", RecordStream.encodeAll(records)), Receipt.class);
    }

    Receipt upload(SessionPlan plan, List<? extends SessionRecord> records, Heartbeat carried) throws IOException {
        try (InputStream in = open(
                "/api/v1/sessions/" + plan.session() + "/records",
                RecordStream.MEDIA_TYPE,
                RecordStream.encodeAll(records),
                Map.of(Heartbeat.HEADER, carried.asHeader()))) {
            return Messages.read(in.readAllBytes(), Receipt.class);
        }
    }

    InputStream get(String path) throws IOException {
        return open(path, "", null);
    }

    String page(String path) throws IOException {
        try (InputStream in = get(path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    void submit(String path, Map<String, ?> fields) throws IOException {
        if (csrf.isEmpty()) {
            Matcher field = CSRF.matcher(page("/login"));
            csrf = field.find() ? field.group(1) : "";
        }
        String form = fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&", "_csrf=" + csrf + "&", ""));
        open(path, "application/x-www-form-urlencoded", form.getBytes(StandardCharsets.UTF_8))
                .close();
    }

    private InputStream open(String path, String type, byte @Nullable [] body) throws IOException {
        return open(path, type, body, Map.of());
    }

    private InputStream open(String path, String type, byte @Nullable [] body, Map<String, String> headers)
            throws IOException {
        String address = server.resolve(path).toString();
        Transport.Request request =
                body == null ? Transport.Request.get(address) : Transport.Request.of("POST", address, type, body);
        request = token.isEmpty()
                ? request.with(Map.of("Cookie", String.join("; ", cookies.values())))
                : request.bearer(token);
        Transport.Reply<InputStream> reply;
        try {
            reply = http.open(request.with(headers), Duration.ofMinutes(2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(path);
        }
        // A form is answered with a redirect; a page that is, is the login.
        if (reply.status() >= 400 || (reply.status() >= 300 && body == null)) {
            try (InputStream in = reply.body()) {
                String why = new String(in.readNBytes(500), StandardCharsets.UTF_8);
                throw new IOException(
                        "The server answered " + path + " with " + reply.status() + (why.isEmpty() ? "" : ": " + why));
            }
        }
        if (token.isEmpty()) {
            reply.headers()
                    .getOrDefault("set-cookie", List.of())
                    .forEach(cookie -> cookies.put(cookie.replaceFirst("=.*", ""), cookie.replaceFirst(";.*", "")));
        }
        return reply.body();
    }
}
