package org.stridelab.protocols.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.StudyFile;

class UserTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTF-8          | Größe
            UTF-8          | €
            UTF-8          | 山田 😀
            UTF-16         | Größe
            x-UTF-16LE-BOM | Łukasz
            windows-1252   | Müller
            windows-1252   | Größe
            UTF-8          | § 3
            UTF-16LE       | Müller
            windows-1252   | Jürgen Groß
            windows-1252   | don’t – 5 €
            windows-1251   | Я чувствовал себя немного уставшим после этой прогулки
            Shift_JIS      | このシステムは使いやすいと思いました
            """)
    void aShortFileIsRead(String charset, String words) {
        byte[] file = ("code,name\r\nP1," + words + "\r").getBytes(Charset.forName(charset));
        assertThat(UserText.of("t", file, 1000)).isEqualTo("code,name\nP1," + words + "\n");
    }

    @Test
    void whatStridelabStoredIsNeverGuessedAt() {
        String json = "{\"title\": \"Müller\"}";
        assertThat(JsonField.parse("s", json.getBytes(StandardCharsets.UTF_8), 100)
                        .get("title")
                        .text(10))
                .isEqualTo("Müller");
        assertThatThrownBy(() -> JsonField.parse("s", json.getBytes(StandardCharsets.ISO_8859_1), 100))
                .hasMessageContaining("not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "x-UTF-16LE-BOM", "UTF-16", "UTF-16LE", "windows-1252"})
    void aStudyFileReadsTheSameHoweverItWasSaved(String charset) {
        String text = "// my study\r\n{\"format\": 1, \"id\": \"s\",\r\n\"title\": \"Müller\",}\r\n";
        for (byte[] saved :
                List.of(text.getBytes(Charset.forName(charset)), ("\uFEFF" + text).getBytes(StandardCharsets.UTF_8))) {
            assertThat(StudyFile.read("s.json", UserText.of("s.json", saved, StudyFile.MAX_BYTES), Catalogue.builtIn())
                            .title())
                    .isEqualTo("Müller");
        }
    }
}
