package org.stridelab.runtime.station;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stridelab.protocols.wire.PairingReply;
import org.stridelab.protocols.wire.PairingRequest;
import org.stridelab.protocols.wire.StationIdentity;

/** Asks the server to accept the station's secret, until the experimenter has approved it. */
final class Pairing {
    private static final long PERIOD_MILLIS = 1000;

    private final ServerClient server;
    private final String address;
    private final StationIdentity station;
    private final StationSecret secret;
    private boolean everAnswered;

    Pairing(ServerClient server, String address, StationIdentity station, StationSecret secret) {
        this.server = server;
        this.address = address;
        this.station = station;
        this.secret = secret;
    }

    /** Returns when the secret is a valid token. {@code show} hears each new code once. */
    void awaitApproval(Consumer<String> show) throws IOException, InterruptedException {
        String shown = "";
        while (true) {
            Optional<PairingReply> reply = ask();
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

    /** Empty while the server is away. Once it has answered, a stranger's answer counts as its being away. */
    private Optional<PairingReply> ask() throws IOException, InterruptedException {
        try {
            PairingReply reply = server.askToPair(new PairingRequest(station, secret.get()));
            everAnswered = true;
            return Optional.of(reply);
        } catch (ServerRefusal e) {
            if (e.concernsToken()) {
                throw new IOException("The server at " + address + " is too old to pair stations. Update it.", e);
            }
            if (e.concernsContent()) {
                throw new IOException("The server at " + address + " will not pair this station: " + e.getMessage(), e);
            }
            if (!everAnswered) {
                throw notStridelab(e);
            }
        } catch (IOException e) {
            if (!everAnswered && speaksNoHttp(e)) {
                throw notStridelab(e);
            }
        }
        return Optional.empty();
    }

    private static boolean speaksNoHttp(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(ProtocolException.class::isInstance);
    }

    private IOException notStridelab(Exception cause) {
        return new IOException(
                address + " is not a Stridelab server. Give the address at which a browser shows the console,"
                        + " without a page's name after it.",
                cause);
    }
}
