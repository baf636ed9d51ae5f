package org.stridelab.protocols.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.messages.Messages;

class JacksonJsonTest {

    /** A course is known by the hash of this text, so stored recordings rely on every character of it. */
    @Test
    void aFileOnOneLineIsWrittenAsEveryReleaseWroteIt() {
        String file = """
                { "z": [1, 1.0, 1e-4, 2.5E7, 123456789012345678901, null, true,], // a comment
                  "a": { "é\\u0041": "😀 \\/ \\" \\t \\u0001", "A": null } }""";

        assertThat(JsonField.parse("file", file).toJson())
                .isEqualTo(
                        "{\"a\":{\"A\":null,\"éA\":\"😀 / \\\" \\t \\u0001\"},\"z\":[1,1.0,1.0E-4,2.5E7,123456789012345678901,null,true]}");
    }

    @Test
    void onlyANullableComponentMayBeMissing() {
        record Note(String text, @Nullable String author) {}
        assertThat(Messages.read("{\"text\":\"a\"}", Note.class)).isEqualTo(new Note("a", null));
        assertThat(Messages.read("{\"text\":\"a\",\"author\":null}", Note.class))
                .isEqualTo(new Note("a", null));
        assertThatThrownBy(() -> Messages.read("{\"author\":\"b\"}", Note.class))
                .hasMessageContaining("\"text\" is missing");
    }
}
