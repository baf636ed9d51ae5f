package org.stridelab.server.accounts;

import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** What a password must be, and its hash. */
@Component
class Passwords {
    /** In place of a hash, for an account that no password opens. */
    static final String NONE = "";

    private static final int FEWEST_CHARACTERS = 10;
    /** Bcrypt reads no further. */
    private static final int MAX_BYTES = 72;

    /** Without the characters that look alike, since a password gets typed from the screen. */
    private static final String ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final SecureRandom RANDOM = new SecureRandom();

    private final PasswordEncoder encoder = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private final Supplier<String> decoy = SingletonSupplier.of(() -> hash(generate()));

    static String generate() {
        return generate(16);
    }

    /** Also for tokens and cookies. */
    static String generate(int length) {
        return RANDOM.ints(length, 0, ALPHABET.length())
                .mapToObj(at -> ALPHABET.substring(at, at + 1))
                .collect(Collectors.joining());
    }

    /** Why somebody may not choose this password. */
    static Optional<String> objection(String password, String username) {
        if (password.codePointCount(0, password.length()) < FEWEST_CHARACTERS) {
            return Optional.of("A password needs at least " + FEWEST_CHARACTERS + " characters.");
        }
        if (isTooLong(password)) {
            return Optional.of("A password has at most " + MAX_BYTES + " characters, or fewer if some are not ASCII.");
        }
        if (password.chars().anyMatch(Character::isISOControl)) {
            return Optional.of("A password holds no tabs, line breaks or other control characters.");
        }
        return Account.tidy(password).equals(username)
                        || password.chars().distinct().count() < 4
                ? Optional.of("This password is too easy to guess. A few unrelated words make a good one.")
                : Optional.empty();
    }

    String hash(String password) {
        if (isTooLong(password)) {
            throw new IllegalArgumentException("a password has at most " + MAX_BYTES + " bytes");
        }
        return Objects.requireNonNull(encoder.encode(password));
    }

    /** Takes as long where there is no hash, so that the time does not tell whether an account exists. */
    boolean matches(String typed, Optional<String> hash) {
        String other = decoy.get();
        Optional<String> real = hash.filter(stored -> !stored.equals(NONE));
        return !isTooLong(typed) && encoder.matches(typed, real.orElse(other)) && real.isPresent();
    }

    private static boolean isTooLong(String password) {
        return password.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES;
    }
}
