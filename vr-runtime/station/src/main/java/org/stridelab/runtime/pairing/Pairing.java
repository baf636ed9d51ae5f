package org.stridelab.runtime.pairing;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.wire.KeyedCode;
import org.stridelab.protocols.wire.PairingCode;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.protocols.wire.StationIdentity;
import org.stridelab.runtime.client.ServerClient;
import org.stridelab.runtime.client.ServerCredentials;
import org.stridelab.runtime.client.ServerRefusal;
import org.stridelab.runtime.client.Transport;
import org.stridelab.runtime.client.WrongServer;

/** Asks the server to accept the station's secret, until the experimenter has approved it. */
public final class Pairing {
    /** A server whose key is not trusted. It gets a secret of its own, which is no token anywhere. */
    private record Stranger(ServerKey key, ServerCredentials access, PairingCode salt) {
        String token() {
            return KeyedCode.token(Sha256.hex(access.token()), salt);
        }

        boolean proves(PairingReply reply, String token) {
            return key.proofOf(Sha256.hex(token)).equals(reply.proof());
        }
    }

    private static final long PERIOD_MILLIS = 1000;

    private final ServerClient server;
    private final String address;
    private final StationIdentity station;
    private final StationSecret secret;
    private final Consumer<String> notices;
    private @Nullable Stranger stranger;
    private boolean everAnswered;

    public Pairing(
            ServerClient server,
            String address,
            StationIdentity station,
            StationSecret secret,
            Consumer<String> notices) {
        this.server = server;
        this.address = address;
        this.station = station;
        this.secret = secret;
        this.notices = notices;
    }

    /** Returns when the secret is a valid token. {@code show} hears each new code once. */
    public void awaitApproval(Consumer<String> show) throws IOException, InterruptedException {
        String shown = "";
        while (true) {
            Optional<PairingReply> reply = askWhoeverAnswers();
            if (reply.isPresent()) {
                switch (reply.get().state()) {
                    case PAIRED -> {
                        return;
                    }
                    case SPENT -> secret.renew();
                    case WAITING -> {
                        if (!reply.get().code().equals(shown)) {
                            shown = reply.get().code();
                            show.accept(shown);
                        }
                    }
                }
            }
            Thread.sleep(PERIOD_MILLIS);
        }
    }

    private Optional<PairingReply> askWhoeverAnswers() throws IOException, InterruptedException {
        try {
            return ask(secret.get());
        } catch (WrongServer wrong) {
            ServerKey key = wrong.key().orElseThrow(() -> wrong);
            try {
                return askStranger(meet(key, wrong));
            } catch (WrongServer changedAgain) {
                return Optional.empty();
            }
        }
    }

    private Stranger meet(ServerKey key, WrongServer wrong) {
        if (stranger == null || !stranger.key().equals(key)) {
            stranger = new Stranger(key, secret.freshFor(key), PairingCode.random());
            if (secret.isPinned()) {
                notices.accept(wrong.getMessage() + " Its key is not the one that this station was paired with, so the"
                        + " station keeps its token and its journals to itself. If the server was given a new key,"
                        + " pair the station again by the code below. If not, tell whoever runs the network.");
            }
        }
        return stranger;
    }

    /**
     * A stranger's word counts for nothing. Its key is pinned when it proves that the experimenter has typed the code
     * there or, if no other key is pinned, that the station was paired with it before it had this key.
     */
    private Optional<PairingReply> askStranger(Stranger other) throws IOException, InterruptedException {
        Optional<PairingReply> reply = ask(other.access());
        if (reply.isEmpty()) {
            return reply;
        }
        if (other.proves(reply.get(), other.token())) {
            secret.pin(other.key(), other.token());
        } else if (!secret.isPinned() && other.proves(reply.get(), secret.get().token())) {
            secret.pin(other.key(), secret.get().token());
        } else {
            return PairingCode.parse(reply.get().code())
                    .map(code -> KeyedCode.of(code, other.salt(), other.key()).shown())
                    .map(code -> new PairingReply(PairingReply.State.WAITING, code, null));
        }
        stranger = null;
        return ask(secret.get());
    }

    /** Empty while the server is away. Once it has answered, another program's answer counts as its being away. */
    private Optional<PairingReply> ask(ServerCredentials access) throws IOException, InterruptedException {
        try {
            PairingReply reply = server.askToPair(station, access);
            everAnswered = true;
            return Optional.of(reply);
        } catch (ServerRefusal e) {
            if (e.concernsContent()) {
                throw new IOException("The server at " + address + " will not pair this station: " + e.getMessage(), e);
            }
            if (!everAnswered) {
                throw notStridelab(e);
            }
        } catch (WrongServer e) {
            if (e.key().isPresent() || !everAnswered) {
                throw e;
            }
        } catch (IOException e) {
            if (!everAnswered && e instanceof Transport.NotHttpException) {
                throw notStridelab(e);
            }
        }
        return Optional.empty();
    }

    private IOException notStridelab(Exception cause) {
        return new IOException(
                address + " is not a Stridelab server. Give the address at which a browser shows the console,"
                        + " without a page's name after it.",
                cause);
    }
}
