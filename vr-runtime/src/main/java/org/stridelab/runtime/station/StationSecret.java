package org.stridelab.runtime.station;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.stridelab.protocols.files.Sha256;

/** A station's token for one server address. Each address has its own, so no server learns another's. */
final class StationSecret {
    /** The address is there for whoever looks into the folder. */
    record Stored(String server, String secret) {}

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int RANDOM_BYTES = 32;

    private final StationFolder folder;
    private final String address;
    private final String fileName;
    private volatile String secret;

    StationSecret(StationFolder folder, String address) throws IOException {
        this.folder = folder;
        this.address = address;
        fileName = "secret-" + Sha256.hex(address).substring(0, 32) + ".json";
        Optional<Stored> stored = folder.read(fileName, Stored.class);
        secret = stored.isPresent() ? stored.get().secret() : storeFreshOne();
    }

    String get() {
        return secret;
    }

    void renew() throws IOException {
        secret = storeFreshOne();
    }

    private String storeFreshOne() throws IOException {
        byte[] random = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(random);
        String fresh = "stridelab_station_" + HexFormat.of().formatHex(random);
        folder.writeForOwner(fileName, new Stored(address, fresh));
        return fresh;
    }
}
