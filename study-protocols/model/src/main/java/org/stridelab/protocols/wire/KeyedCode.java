package org.stridelab.protocols.wire;

import java.util.Optional;
import org.stridelab.protocols.files.Sha256;

/**
 * The longer code that a station shows while it does not know the server's key, such as K7M-4PX-9TD-3RA. Its first half
 * is the server's code, masked by the key that the station saw, so only the server with that key can read it.
 *
 * @param salt made by the station and never sent. A machine in between must show its key without knowing it, and so
 *     cannot choose a key and a code that give the same first half
 */
public record KeyedCode(PairingCode masked, PairingCode salt) {
    public static KeyedCode of(PairingCode code, PairingCode salt, ServerKey seen) {
        return new KeyedCode(mask(code, salt, seen), salt);
    }

    public static Optional<KeyedCode> parse(String typed) {
        String both = PairingCode.tidy(typed);
        int half = both.length() / 2;
        return PairingCode.parse(both.substring(0, half))
                .flatMap(masked -> PairingCode.parse(both.substring(half)).map(salt -> new KeyedCode(masked, salt)));
    }

    /** The station's token once the code is typed. Whoever got its secret before that lacks the salt. */
    public static String token(String secretSha256, PairingCode salt) {
        return "stridelab_station_" + Sha256.hex("token " + secretSha256 + " " + salt.key());
    }

    /** The server's code if the station saw this key, and else one at random. */
    public PairingCode readWith(ServerKey own) {
        return mask(masked, salt, own);
    }

    public String shown() {
        return masked.shown() + "-" + salt.shown();
    }

    private static PairingCode mask(PairingCode code, PairingCode salt, ServerKey key) {
        return code.maskedBy(Sha256.hex("mask " + key.fingerprint() + " " + salt.key()));
    }
}
