package org.stridelab.runtime.station;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.messages.MalformedMessageException;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.RecordStream;
import org.stridelab.protocols.session.SessionRecord;
import org.stridelab.protocols.wire.Enrolment;
import org.stridelab.protocols.wire.Handover;
import org.stridelab.protocols.wire.Heartbeat;
import org.stridelab.protocols.wire.HeartbeatReply;
import org.stridelab.protocols.wire.LostSession;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.Receipt;
import org.stridelab.protocols.wire.RecoveredSession;
import org.stridelab.protocols.wire.SessionRequest;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.http.Http;
import org.stridelab.runtime.http.Trust;
import org.stridelab.runtime.http.WrongServer;

/** The server's API. Every call is safe to repeat, and all but heartbeat and pairing are repeated until they are answered. */
public final class ServerClient {
    private interface Call<T> {
        T make() throws IOException, InterruptedException;
    }

    private static final Duration RETRY_AFTER = Duration.ofMillis(500);
    private static final String JSON = "application/json";

    private final Http shortWait = new Http(Duration.ofSeconds(5));
    private final Http longWait = new Http(Duration.ofSeconds(60));
    private final Addresses addresses;
    private final Supplier<ServerCredentials> access;
    private final Consumer<String> notices;
    private final Consumer<WrongServer> onWrongServer;
    private final AtomicBoolean toldOfWrongServer = new AtomicBoolean();
    private final AtomicBoolean reachable = new AtomicBoolean(true);

    /** {@code notices} hears when the server is lost and when it is back. */
    public ServerClient(URI server, String token, Consumer<String> notices) {
        this(List.of(server), token, Trust.JAVAS, notices);
    }

    /** For several servers that share one database. A call that one does not answer goes to the next. */
    public ServerClient(List<URI> servers, String token, Trust trust, Consumer<String> notices) {
        this(
                new Addresses(servers),
                () -> new ServerCredentials(token, trust),
                notices,
                wrong -> notices.accept(wrong.getMessage() + " End this command and start it again; nothing is lost."));
    }

    /** A paired station's access changes when it is paired again. {@code onWrongServer} hears once until an answer comes. */
    ServerClient(
            Addresses addresses,
            Supplier<ServerCredentials> access,
            Consumer<String> notices,
            Consumer<WrongServer> onWrongServer) {
        this.addresses = addresses;
        this.access = access;
        this.notices = notices;
        this.onWrongServer = onWrongServer;
    }

    /** Enrols a simulated participant, waiting out a server that is down. The same key gives the same participant. */
    public Enrolment enrolSimulated(String study, UUID key) throws InterruptedException {
        String path = "/studies/" + segment(study) + "/simulated-participants/" + key;
        return untilAnswered(() -> reply(send("PUT", path, JSON, new byte[0], longWait), Enrolment.class));
    }

    Handover takeSession(String study, SessionRequest request) throws InterruptedException {
        String path = "/studies/" + segment(study) + "/sessions";
        return untilAnswered(
                () -> reply(send("POST", path, JSON, Messages.toBytes(request), longWait), Handover.class));
    }

    /** Returns the session that takes the journal's records. */
    UUID takeUp(LostSession lost) throws InterruptedException {
        String path = "/studies/" + segment(lost.plan().study()) + "/lost-sessions";
        byte[] reply = untilAnswered(() -> send("POST", path, JSON, Messages.toBytes(lost), longWait));
        return reply.length == 0
                ? lost.plan().session()
                : reply(reply, RecoveredSession.class).session();
    }

    /** Returns when the server has the records on its disk. Each try carries the heartbeat of its own moment. */
    Receipt upload(UUID session, List<SessionRecord> records, String restore, Supplier<Optional<Heartbeat>> heartbeat)
            throws InterruptedException {
        return upload("/sessions/" + session + "/records", records, restore, heartbeat);
    }

    /** The same for a journal that is sent again, whose records count wherever the session has gone since. */
    Receipt resend(UUID session, UUID station, List<SessionRecord> records, @Nullable String restore)
            throws InterruptedException {
        return upload("/sessions/" + session + "/records?resentFrom=" + station, records, restore, Optional::empty);
    }

    /** Stores nothing. */
    boolean has(UUID session, List<SessionRecord> records, @Nullable String restore) throws InterruptedException {
        return upload("/sessions/" + session + "/records?dryRun=true", records, restore, Optional::empty)
                        .stored()
                == 0;
    }

    /** {@code restore} is the last one that the caller has dealt with; after any other, this throws {@link ServerRestored}. */
    private Receipt upload(
            String path, List<SessionRecord> records, @Nullable String restore, Supplier<Optional<Heartbeat>> heartbeat)
            throws InterruptedException {
        byte[] body = RecordStream.encodeAll(records);
        Receipt receipt = untilAnswered(() -> {
            Map<String, String> headers = new HashMap<>();
            Optional.ofNullable(restore).ifPresent(name -> headers.put(Receipt.RESTORE_HEADER, name));
            heartbeat.get().ifPresent(beat -> headers.put(Heartbeat.HEADER, beat.asHeader()));
            return reply(
                    send(
                            access.get(),
                            longWait,
                            path,
                            uri -> Http.Request.of("POST", uri, RecordStream.MEDIA_TYPE, body)
                                    .headers(headers)),
                    Receipt.class);
        });
        if (receipt.restore() != null) {
            throw new ServerRestored(receipt.restore());
        }
        // A proxy's or captive portal's "200 OK" is no acknowledgement; only the server's own receipt is.
        if (receipt.stored() + receipt.repeated() != records.size()) {
            throw new ServerRefusal(502, "the server's receipt does not cover the upload", false);
        }
        return receipt;
    }

    HeartbeatReply heartbeat(Heartbeat heartbeat) throws IOException, InterruptedException {
        return reply(send("POST", "/heartbeats", JSON, Messages.toBytes(heartbeat), shortWait), HeartbeatReply.class);
    }

    PairingReply askToPair(StationIdentity station, ServerCredentials with) throws IOException, InterruptedException {
        byte[] body = Messages.toBytes(new PairingRequest(station, with.token()));
        return reply(
                send(with, shortWait, "/pairing-requests", uri -> Http.Request.of("POST", uri, JSON, body)),
                PairingReply.class);
    }

    /** 501 is how a plain file server answers a POST, which no waiting will change. */
    private static boolean mayPass(int status) {
        return (status >= 500 && status != 501) || status == 408 || status == 429;
    }

    private <T> T untilAnswered(Call<T> call) throws InterruptedException {
        while (true) {
            try {
                return call.make();
            } catch (IOException e) {
                Thread.sleep(RETRY_AFTER.toMillis());
            }
        }
    }

    private byte[] send(String method, String path, String type, byte[] body, Http http)
            throws IOException, InterruptedException {
        return send(access.get(), http, path, uri -> Http.Request.of(method, uri, type, body));
    }

    private byte[] send(ServerCredentials with, Http http, String path, Function<URI, Http.Request> request)
            throws IOException, InterruptedException {
        Http.Reply<byte[]> response;
        try {
            response = firstAnswer(
                    http.trusting(with.trust()), path, uri -> request.apply(uri).bearer(with.token()));
        } catch (WrongServer e) {
            if (!toldOfWrongServer.getAndSet(true)) {
                onWrongServer.accept(e);
            }
            throw e;
        } catch (IOException e) {
            if (reachable.getAndSet(false)) {
                String why = e instanceof ConnectException || e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
                notices.accept("The server at " + addresses + " is not available" + why
                        + ". Waiting for it; nothing is lost.");
            }
            throw e;
        }
        toldOfWrongServer.set(false);
        if (!reachable.getAndSet(true)) {
            notices.accept("The server is back.");
        }
        if (response.status() >= 300) {
            throw new ServerRefusal(response.status(), reason(response), response.isProblem());
        }
        return response.body();
    }

    /** Tries each address at most once, beginning with the one that answered last. */
    private Http.Reply<byte[]> firstAnswer(Http http, String path, Function<URI, Http.Request> request)
            throws IOException, InterruptedException {
        List<String> inTurn = addresses.inTurn();
        Http.Reply<byte[]> unsigned = null;
        IOException failure = null;
        for (String address : inTurn) {
            try {
                Http.Reply<byte[]> response = http.send(request.apply(URI.create(address + "/api/v1" + path)));
                if (mayPass(response.status())) {
                    throw new IOException(reason(response));
                }
                // Whatever has taken a dead server's address must not hold the station there.
                boolean ours = response.hasType(JSON) || response.isProblem();
                if (ours && addresses.moveOn(inTurn.get(0), address)) {
                    notices.accept(
                            "The server at " + inTurn.get(0) + " is not available. Going on with " + address + ".");
                }
                if (ours || inTurn.size() == 1) {
                    return response;
                }
                // A proxy's "too large" and the server's "no content" would come again for ever, so they stand if no
                // address does better.
                if (response.status() == 413 || response.status() == 204) {
                    unsigned = response;
                }
                throw new IOException(address + " does not answer as a Stridelab server does");
            } catch (IOException e) {
                // Of all failures, only this one is not mended by waiting.
                failure = failure instanceof WrongServer ? failure : e;
            }
        }
        if (unsigned == null) {
            throw Objects.requireNonNull(failure);
        }
        return unsigned;
    }

    private <T> T reply(byte[] body, Class<T> type) {
        try {
            return Messages.read(body, type);
        } catch (MalformedMessageException e) {
            throw new ServerRefusal(
                    502, addresses.current() + " does not answer as a Stridelab server of this release does", false);
        }
    }

    private static String reason(Http.Reply<byte[]> response) {
        return Http.detail(response.body()).orElse("HTTP status " + response.status());
    }

    private static String segment(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
