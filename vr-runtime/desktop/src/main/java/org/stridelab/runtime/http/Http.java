package org.stridelab.runtime.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.client.Addresses;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.ServerCredentials;
import org.stridelab.runtime.client.Transport;
import org.stridelab.runtime.client.WrongServer;

/** Makes requests on the caller's thread, over connections that the whole process shares. */
public record Http(Trust trust) implements Transport {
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

    private static final OkHttpClient SHARED = new OkHttpClient.Builder()
            .protocols(List.of(Protocol.HTTP_1_1))
            .followRedirects(false)
            .socketFactory(new InterruptibleSockets())
            .dns(Http::lookUp)
            .connectionPool(CONNECTIONS)
            .connectTimeout(CONNECT_WAIT)
            .build();

    /** For one server, or several that share a database. {@code notices} hears when they are lost and when one is back. */
    public ServerClient client(List<URI> servers, String token, Consumer<String> notices) {
        return new ServerClient(
                new Addresses(servers.stream().map(URI::toString).toList()),
                () -> new ServerCredentials(token, this),
                notices,
                wrong -> notices.accept(wrong.getMessage() + " End this command and start it again; nothing is lost."));
    }

    @Override
    public Transport trusting(ServerKey key) {
        return new Http(trust.and(key));
    }

    @Override
    public Reply<byte[]> send(Request request, Duration patience) throws IOException, InterruptedException {
        Call call = call(request, patience);
        call.timeout().timeout(patience.toMillis(), TimeUnit.MILLISECONDS);
        try (Response response = execute(call)) {
            return new Reply<>(
                    response.code(),
                    response.headers().toMultimap(),
                    response.body().bytes());
        } catch (IOException e) {
            throw explain(e, patience);
        }
    }

    /**
     * The reply may take any time, but not fall silent for longer than the patience. Close its body. Reading it throws
     * an IOException on silence, on a cut and on an interrupt, which leaves the thread's flag set.
     */
    public Reply<InputStream> open(Request request, Duration patience) throws IOException, InterruptedException {
        Call call = call(request, patience);
        try {
            Response response = execute(call);
            return new Reply<>(
                    response.code(),
                    response.headers().toMultimap(),
                    response.body().byteStream());
        } catch (IOException e) {
            throw explain(e, patience);
        }
    }

    private Call call(Request request, Duration patience) throws IOException {
        HttpUrl url = HttpUrl.parse(request.url());
        if (url == null) {
            throw new UnreachableException(new UnknownHostException("no such address"));
        }
        // Left to itself, OkHttp asks for gzip.
        okhttp3.Request.Builder built = new okhttp3.Request.Builder()
                .url(url)
                .header("Accept-Encoding", "identity")
                .method(request.method(), request.body() == null ? null : new SentOnce(request.body()));
        request.headers().forEach(built::header);
        OkHttpClient.Builder client = SHARED.newBuilder().readTimeout(patience).writeTimeout(patience);
        return (url.isHttps() ? trust.applyTo(client) : client).build().newCall(built.build());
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

    private static IOException explain(IOException failure, Duration patience) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (failure instanceof ConnectException
                || failure instanceof UnknownHostException
                || failure instanceof NoRouteToHostException) {
            return new UnreachableException(Objects.requireNonNullElse(failure.getCause(), failure));
        }
        if (Stream.iterate((Throwable) failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(ProtocolException.class::isInstance)) {
            return new NotHttpException(failure);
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
