package org.stridelab.protocols.study;

import java.text.Normalizer;
import java.util.Optional;
import org.stridelab.protocols.files.JsonField;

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

    static Optional<Consent> read(JsonField field) {
        return field.isPresent() && field.expectObject("version", "text")
                ? Optional.of(new Consent(
                        field.get("version").text(40), field.get("text").text(40_000)))
                : Optional.empty();
    }
}
