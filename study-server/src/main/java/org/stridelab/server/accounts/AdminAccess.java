package org.stridelab.server.accounts;

import java.util.function.Consumer;
import org.stridelab.protocols.files.Sha256;

/** How the administrator gets in, as given when the server was started. Empty text means not given. */
public final class AdminAccess {
    static final String USERNAME = "admin";

    private final String password;
    private final boolean reset;
    private final String token;
    private final Consumer<String> onGeneratedPassword;

    public AdminAccess(String password, boolean reset, String token, Consumer<String> onGeneratedPassword) {
        this.password = password;
        this.reset = reset;
        this.token = token;
        this.onGeneratedPassword = onGeneratedPassword;
    }

    String password() {
        return password;
    }

    boolean reset() {
        return reset;
    }

    boolean isToken(String presented) {
        // Comparing hashes takes a time that says nothing about the token.
        return !token.isEmpty() && Sha256.hex(token).equals(Sha256.hex(presented));
    }

    void announce(String generatedPassword) {
        onGeneratedPassword.accept(generatedPassword);
    }
}
