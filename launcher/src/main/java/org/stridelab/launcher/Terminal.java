package org.stridelab.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.stridelab.protocols.files.BadInputException;

/**
 * What a command has of the world: two streams and the environment.
 *
 * @param results unlike {@code System.out}, it says so when the disk is full
 */
record Terminal(OutputStream results, PrintWriter messages, Map<String, String> environment) {
    static final String TOKEN = "STRIDELAB_TOKEN";
    static final String ADMIN_PASSWORD = "STRIDELAB_ADMIN_PASSWORD";

    Terminal(OutputStream results, OutputStream messages, Map<String, String> environment) {
        this(results, new PrintWriter(messages, true, StandardCharsets.UTF_8), environment);
    }

    void result(String text) throws IOException {
        results.write((text + "\n").getBytes(StandardCharsets.UTF_8));
    }

    void say(String message) {
        messages.println(message);
    }

    void note(String text) {
        say("Note: " + text);
    }

    /** Empty where the variable is not set. */
    String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    /** The API token, for a command that cannot do without. */
    String token() {
        String token = variable(TOKEN).strip();
        if (!token.matches("[ -~]+")) {
            throw new BadInputException(TOKEN, "must hold an API token; the console makes one under \"API tokens\"");
        }
        return token;
    }

    /** Where data goes unless {@code --data} says otherwise: outside the install folder, which an upgrade replaces. */
    Path defaultData(String folder) {
        String home = variable("HOME").isEmpty() ? System.getProperty("user.home") : variable("HOME");
        return Path.of(home, "stridelab-data", folder);
    }
}
