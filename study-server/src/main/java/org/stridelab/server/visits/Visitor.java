package org.stridelab.server.visits;

import java.util.Locale;
import java.util.UUID;
import org.stridelab.protocols.files.Sha256;

/**
 * A participant who came by a study's link.
 *
 * @param token of their personal link, from which their other secrets follow, so that a restore changes none
 * @param advised the last session for which they have confirmed the safety advice
 * @param completionCode empty until it is given
 */
record Visitor(
        String study, String code, String token, UUID station, boolean recruited, int advised, String completionCode) {
    static final String SECRET_PREFIX = "visit-";

    static String secretOf(String token) {
        return SECRET_PREFIX + Sha256.hex("station " + token);
    }

    public String path() {
        return "/p/visit/" + token;
    }

    public String sessionPath(int number) {
        return path() + "/session/" + number;
    }

    String ownCompletionCode() {
        return Sha256.hex("completion " + token).substring(0, 10).toUpperCase(Locale.ROOT);
    }
}
