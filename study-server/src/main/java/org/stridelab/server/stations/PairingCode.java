package org.stridelab.server.stations;

import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a station shows and the experimenter types. {@code key} is the code without its dash. */
record PairingCode(String key) {
    /** Without the characters that look alike, since it may be read through a headset's lenses. */
    private static final String ALPHABET = "ACDEFHJKMNPRTWXY3479";

    private static final int LENGTH = 6;
    private static final SecureRandom RANDOM = new SecureRandom();

    static PairingCode random() {
        return new PairingCode(RANDOM.ints(LENGTH, 0, ALPHABET.length())
                .mapToObj(at -> ALPHABET.substring(at, at + 1))
                .collect(Collectors.joining()));
    }

    /** Case, spaces and dashes do not matter. Empty if what is left cannot be a code. */
    static Optional<PairingCode> parse(String typed) {
        String key = typed.replaceAll("[\\s\\p{Z}\\p{Pd}]", "").toUpperCase(Locale.ROOT);
        return key.matches("[" + ALPHABET + "]{" + LENGTH + "}") ? Optional.of(new PairingCode(key)) : Optional.empty();
    }

    String shown() {
        return key.substring(0, LENGTH / 2) + "-" + key.substring(LENGTH / 2);
    }
}
