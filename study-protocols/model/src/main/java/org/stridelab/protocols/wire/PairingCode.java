package org.stridelab.protocols.wire;

import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a station shows and the experimenter types. {@code key} is the code without its dash. */
public record PairingCode(String key) {
    /** Without the characters that look alike, since it may be read through a headset's lenses. */
    private static final String ALPHABET = "ACDEFHJKMNPRTWXY3479";

    private static final int LENGTH = 6;
    private static final SecureRandom RANDOM = new SecureRandom();

    public static PairingCode random() {
        return of(RANDOM.ints(LENGTH, 0, ALPHABET.length()));
    }

    /** Case, spaces and dashes do not matter. Empty if what is left cannot be a code. */
    public static Optional<PairingCode> parse(String typed) {
        String key = tidy(typed);
        return key.matches("[" + ALPHABET + "]{" + LENGTH + "}") ? Optional.of(new PairingCode(key)) : Optional.empty();
    }

    public String shown() {
        return key.substring(0, LENGTH / 2) + "-" + key.substring(LENGTH / 2);
    }

    static String tidy(String typed) {
        return typed.replaceAll("[\\s\\p{Z}\\p{Pd}]", "").toUpperCase(Locale.ROOT);
    }

    /** Masking twice by the same hash gives the code back. */
    PairingCode maskedBy(String sha256) {
        return of(IntStream.range(0, LENGTH)
                .map(at ->
                        Integer.parseInt(sha256.substring(6 * at, 6 * at + 6), 16) - ALPHABET.indexOf(key.charAt(at)))
                .map(place -> Math.floorMod(place, ALPHABET.length())));
    }

    private static PairingCode of(IntStream places) {
        return new PairingCode(
                places.mapToObj(at -> ALPHABET.substring(at, at + 1)).collect(Collectors.joining()));
    }
}
