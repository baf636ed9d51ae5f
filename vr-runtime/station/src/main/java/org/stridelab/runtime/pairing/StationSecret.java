package org.stridelab.runtime.pairing;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Hex;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.wire.ServerKey;
import org.stridelab.runtime.client.ServerCredentials;
import org.stridelab.runtime.client.Transport;
import org.stridelab.runtime.journal.StationFiles;
import org.stridelab.runtime.journal.Storage;

/**
 * A station's token for one installation, and the key that it has pinned there. Both are kept by address, so that no
 * installation learns another's token.
 */
public final class StationSecret {
    /** The address is there for whoever looks into the folder. A server that is trusted anyway has no key pinned. */
    record Stored(String server, String secret, @Nullable ServerKey key) {}

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int RANDOM_BYTES = 32;

    private final StationFiles files;
    private final List<String> addresses;
    private final Transport transport;
    private @Nullable ServerKey pinned;
    private volatile ServerCredentials credentials;

    /**
     * An address that is new takes over the secret of the others, so the station stays paired as servers come and go,
     * and when a server changes from HTTP to HTTPS.
     */
    public StationSecret(StationFiles files, List<String> addresses, Transport transport) throws IOException {
        this.files = files;
        this.addresses = addresses;
        this.transport = transport;
        List<Stored> stored = new ArrayList<>();
        List<String> lacking = new ArrayList<>();
        for (String address : addresses) {
            read(address).ifPresentOrElse(stored::add, () -> lacking.add(address));
        }
        for (String address : lacking) {
            read(address.replaceFirst("^https:", "http:")).ifPresent(stored::add);
        }
        credentials = stored.isEmpty()
                ? store(freshOne(), null, lacking)
                : store(stored.get(0).secret(), stored.get(0).key(), lacking);
    }

    /** For a server that is not trusted yet. It is not stored. */
    ServerCredentials freshFor(ServerKey key) {
        return new ServerCredentials(freshOne(), transport.trusting(key));
    }

    private static String freshOne() {
        byte[] random = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(random);
        return "stridelab_station_" + Hex.of(random);
    }

    public ServerCredentials get() {
        return credentials;
    }

    boolean isPinned() {
        return pinned != null;
    }

    void renew() throws IOException {
        credentials = store(freshOne(), pinned, addresses);
    }

    /** The key that was pinned before no longer counts. */
    void pin(ServerKey key, String token) throws IOException {
        credentials = store(token, key, addresses);
    }

    private Optional<Stored> read(String address) throws IOException {
        return files.read(fileName(address), Stored.class);
    }

    private ServerCredentials store(String token, @Nullable ServerKey key, List<String> under) throws IOException {
        for (String address : under) {
            files.write(fileName(address), Storage.Mode.SECRET, new Stored(address, token, key));
        }
        pinned = key;
        return new ServerCredentials(token, key == null ? transport : transport.trusting(key));
    }

    private static String fileName(String address) {
        return "secret-" + Sha256.hex(address).substring(0, 32) + ".json";
    }
}
