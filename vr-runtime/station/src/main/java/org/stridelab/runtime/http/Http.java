package org.stridelab.runtime.http;

import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Dns;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;


/**
 * Makes requests on the caller's thread, over connections that the whole process shares. It follows no redirect, and
 * never sends a body twice. A {@link ConnectException} means that nothing listens at the address, and a
 * {@link WrongServer} that waiting will not help.
 */
public final class Http {
    /** Built for one call, by one thread. */
    public static final class Request {
        private final String method;
        private final URI address;
        private final @Nullable RequestBody body;
        // Left to itself, OkHttp asks for gzip.
        private final Headers.Builder headers = new Headers.Builder().set("Accept-Encoding", "identity");

        private Request(String method, URI address, @Nullable RequestBody body) {
            this.method = method;
            this.address = address;
            this.body = body;
        }

        public static Request get(URI address) {
            return new Request("GET", address, null);
        }

        public static Request of(String method, URI address, String type, byte[] body) {
            return new Request(method, address, new SentOnce(body)).header("Content-Type", type);
        }

        public Request bearer(String token) {
            return header("Authorization", "Bearer " + token);
        }

        public Request header(String name, String value) {
            headers.set(name, value);
            return this;
        }

        public Request headers(Map<String, String> more) {
            more.forEach(this::header);
            return this;
        }
    }

    /** An answer of any status. */
    public static final class Reply<B> {
        private final Response response;
        private final B body;

        private Reply(Response response, B body) {
            this.response = response;
            this.body = body;
        }

        public int status() {
            return response.code();
        }

        public List<String> headers(String name) {
            return response.headers(name);
        }

        /** Whatever its parameters, such as the charset. */
        public boolean hasType(String mediaType) {
            return headers("Content-Type").stream().anyMatch(type -> type.startsWith(mediaType));
        }

        /** Problem details are how the server itself refuses, unlike a proxy or a captive portal. */
        public boolean isProblem() {
            return hasType("application/problem+json");
        }

        public B body() {
            return body;
        }
    }

    /** OkHttp would repeat any other body after a lost connection, a 408 or a 503. */
    private static final class SentOnce extends RequestBody {
        private final byte[] bytes;

        SentOnce(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean isOneShot() {
            return true;
        }

        @Override
        public @Nullable MediaType contentType() {
            return null;
        }

        @Override
        public long contentLength() {
            return bytes.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(bytes);
        }
    }

    private static final Duration CONNECT_WAIT = Duration.ofSeconds(5);

    /** Room for the bench's threads. Some proxies drop a connection that idles for 5 s, which would fail a POST. */
    private static final ConnectionPool CONNECTIONS = new ConnectionPool(2000, 4, TimeUnit.SECONDS);

    private static final int USE_HTTPS = 426;

    private final OkHttpClient client;
    private final Duration patience;
    private final Trust trust;

    /** Any number of threads may share one. It trusts the servers that Java does. */
    public Http(Duration patience) {
        this(
                new OkHttpClient.Builder()
                        .protocols(List.of(Protocol.HTTP_1_1))
                        .followRedirects(false)
                        .socketFactory(new InterruptibleSockets())
                        .dns(Http::lookUp)
                        .connectionPool(CONNECTIONS)
                        .connectTimeout(CONNECT_WAIT)
                        .readTimeout(patience)
                        .writeTimeout(patience)
                        .build(),
                patience,
                Trust.JAVAS);
    }

    private Http(OkHttpClient client, Duration patience, Trust trust) {
        this.client = client;
        this.patience = patience;
        this.trust = trust;
    }

    public Http trusting(Trust other) {
        return new Http(client, patience, other);
    }

    /** The whole reply must come within the patience. */
    public Reply<byte[]> send(Request request) throws IOException, InterruptedException {
        Call call = call(request);
        call.timeout().timeout(patience.toMillis(), TimeUnit.MILLISECONDS);
        try (Response response = execute(call)) {
            return new Reply<>(response, response.body().bytes());
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /**
     * The reply may take any time, but not fall silent for longer than the patience. Close its body. Reading it throws
     * an IOException on silence, on a cut and on an interrupt, which leaves the thread's flag set.
     */
    public Reply<InputStream> open(Request request) throws IOException, InterruptedException {
        try {
            Response response = execute(call(request));
            return new Reply<>(response, response.body().byteStream());
        } catch (IOException e) {
            throw explain(e);
        }
    }

    private record ProblemDetails(String detail) {}

/** The reason that problem details give. */
    public static Optional<String> detail(byte[] problem) {
        try {
            return Optional.of(Messages.read(problem, ProblemDetails.class).detail()); } catch (MalformedMessageException e) {
            return Optional.empty();
        }
    }

    private Call call(Request request) throws IOException {
        HttpUrl url = HttpUrl.parse(request.address.toString());
        if (url == null) {
            throw new ConnectException("no such address");
        }
        OkHttpClient used = url.isHttps() ? trust.applyTo(client.newBuilder()).build() : client;
        return used.newCall(new okhttp3.Request.Builder()
                .url(url)
                .headers(request.headers.build())
                .method(request.method, request.body)
                .build());
    }

    private static Response execute(Call call) throws IOException {
        HttpUrl url = call.request().url();
        Response response;
        try {
            response = call.execute();
        } catch (UncheckedIOException e) {
            throw ofHandshake(Objects.requireNonNull(e.getCause()), url);
        } catch (SSLException e) {
            throw ofHandshake(e, url);
        }
        if (response.code() == USE_HTTPS && !url.isHttps()) {
            response.close();
            throw new WrongServer(serverAt(url) + " speaks HTTPS. Give its address with https:// instead.", null);
        }
        return response;
    }

    private static IOException ofHandshake(IOException failure, HttpUrl url) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Trust.Refused refused) {
                return new WrongServer(
                        serverAt(url) + " shows a certificate that " + refused.getMessage() + ".", refused.key);
            }
        }
        // Java tells this case by its words alone.
        return String.valueOf(failure.getMessage())
                        .matches("Unsupported or unrecognized SSL.*|.*plaintext connection.*")
                ? new WrongServer(
                        serverAt(url) + " speaks plain HTTP. Only if it is meant to, use http:// instead.", null)
                : failure;
    }

    private static String serverAt(HttpUrl url) {
        return "The server at " + url.scheme() + "://" + url.uri().getRawAuthority();
    }

    private IOException explain(IOException failure) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (failure instanceof ConnectException
                || failure instanceof UnknownHostException
                || failure instanceof NoRouteToHostException) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            return (IOException) new ConnectException(cause.getMessage()).initCause(failure);
        }
        // A time-out while connecting has its own, shorter limit, and says so itself.
        if (failure instanceof InterruptedIOException
                && !String.valueOf(failure.getMessage()).startsWith("Connect")) {
            return new IOException("no whole answer in " + patience.toSeconds() + " s", failure);
        }
        return failure;
    }

    /** The system's resolver heeds neither an interrupt nor a time limit, so another thread waits for it. */
    private static List<InetAddress> lookUp(String host) throws UnknownHostException {
        FutureTask<List<InetAddress>> addresses = new FutureTask<>(() -> Dns.SYSTEM.lookup(host));
        Thread thread = new Thread(addresses, "look-up");
        thread.setDaemon(true);
        thread.start();
        try {
            return addresses.get(CONNECT_WAIT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnknownHostException(host);
        } catch (ExecutionException | TimeoutException e) {
            throw new UnknownHostException(host);
        }
    }
}
