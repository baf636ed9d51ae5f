package org.stridelab.server.visits;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Meta's Web Launch, which opens a page on the Quest of whoever is logged in at Meta. */
final class QuestLaunch {
    private QuestLaunch() {}

    /** Empty unless the address is HTTPS, since Meta takes no other. */
    static Optional<String> of(String address) {
        return address.startsWith("https://")
                ? Optional.of(
                        "https://www.oculus.com/open_url/?url=" + URLEncoder.encode(address, StandardCharsets.UTF_8))
                : Optional.empty();
    }
}
