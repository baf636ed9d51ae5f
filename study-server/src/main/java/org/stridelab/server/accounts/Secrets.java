package org.stridelab.server.accounts;

import java.security.SecureRandom;
import java.util.stream.Collectors;

/** Random passwords and tokens. */
final class Secrets {
    /** Without the characters that look alike, since a password gets typed from the screen. */
    private static final String ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static String generate(int length) {
        return RANDOM.ints(length, 0, ALPHABET.length())
                .mapToObj(at -> ALPHABET.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
