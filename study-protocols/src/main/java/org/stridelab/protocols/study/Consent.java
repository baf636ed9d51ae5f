package org.stridelab.protocols.study;

import java.util.Optional;
import org.stridelab.protocols.files.JsonField;

/** What participants agree to before their first session. A new version needs their consent anew. */
public record Consent(String version, String text) {
    static Optional<Consent> read(JsonField field) {
        return field.isPresent() && field.expectObject("version", "text")
                ? Optional.of(new Consent(
                        field.get("version").text(40), field.get("text").text(40_000)))
                : Optional.empty();
    }
}
