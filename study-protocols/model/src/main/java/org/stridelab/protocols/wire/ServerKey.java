package org.stridelab.protocols.wire;

import java.util.Base64;
import org.stridelab.protocols.files.Sha256;

/**
 * The public key by which a server is known. It outlasts the certificates that are issued for it.
 *
 * @param fingerprint as curl's {@code --pinnedpubkey} takes it
 */
public record ServerKey(String fingerprint) {
    public static final String PREFIX = "sha256//";

    public ServerKey {
        if (!fingerprint.matches(PREFIX + "[A-Za-z0-9+/]{43}=")) {
            throw new IllegalArgumentException("a server's key is " + PREFIX + " and 44 characters");
        }
    }

    /** From the key as a certificate encodes it. */
    public static ServerKey of(byte[] publicKey) {
        byte[] hash = Sha256.digest().digest(publicKey);
        return new ServerKey(PREFIX + Base64.getEncoder().encodeToString(hash));
    }

    /** Shows that the server with this key knows a station's token. It is of no use to a machine with another key. */
    public String proofOf(String tokenSha256) {
        return Sha256.hex("proof " + fingerprint + " " + tokenSha256);
    }
}
