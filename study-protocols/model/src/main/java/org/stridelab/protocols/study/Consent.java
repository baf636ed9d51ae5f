package org.stridelab.protocols.study;

import java.text.Normalizer;

/** What participants agree to before their first session. Another text or version needs their consent anew. */
public record Consent(String version, String text) {
    /** The same with single spaces and composed accents, so that what an editor changes unseen makes no other text. */
    public Consent wording() {
        return new Consent(
                version,
                Normalizer.normalize(text, Normalizer.Form.NFC)
                        .replaceAll("(?U)\\s+", " ")
                        .strip());
    }
}
