package org.stridelab.runtime.client;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.ServerKey;

/** Something answers at the address, but with a key that is not trusted, or in the other of HTTP and HTTPS. */
public final class WrongServer extends IOException {
    private final transient @Nullable ServerKey key;

    public WrongServer(String sentence, @Nullable ServerKey key) {
        super(sentence);
        this.key = key;
    }

    /** The key that is not trusted, to which nothing was sent. Empty if the address's scheme is what is wrong. */
    public Optional<ServerKey> key() {
        return Optional.ofNullable(key);
    }
}
