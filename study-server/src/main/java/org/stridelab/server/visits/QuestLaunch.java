package org.stridelab.server.visits;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Meta's Web Launch, which opens an HTTPS page on the Quest of whoever is logged in at Meta. */
final class QuestLaunch {
    private QuestLaunch() {}

    /** For a path of this server, by the address that the running request came by. Empty unless that is HTTPS. */
    static Optional<String> of(String path) {
        return Optional.of(addressOf(path))
                .filter(address -> address.startsWith("https://"))
                .map(address ->
                        "https://www.oculus.com/open_url/?url=" + URLEncoder.encode(address, StandardCharsets.UTF_8));
    }

    static String addressOf(String path) {
        return ServletUriComponentsBuilder.fromCurrentContextPath().toUriString() + path;
    }
}
