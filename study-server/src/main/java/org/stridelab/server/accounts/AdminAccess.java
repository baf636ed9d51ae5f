package org.stridelab.server.accounts;

import java.util.function.Consumer;
import org.stridelab.protocols.files.Sha256;

/** How the administrator gets in, as given when the server was started. Empty text means not given. */
public record AdminAccess(String password, boolean reset, String token, Consumer<String> onGeneratedPassword) {
    static final String USERNAME = "admin";

    boolean isToken(String presented) {
        // Comparing hashes takes a time that says nothing about the token.
        return !token.isEmpty() && Sha256.hex(token).equals(Sha256.hex(presented));
    }

    /** Without the secrets. */
    @Override
    public String toString() {
        return "AdminAccess";
    }
}
