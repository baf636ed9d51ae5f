package org.stridelab.protocols.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.settings.Catalogue;

class SpellingTest {

    private static final List<String> SETTINGS =
            List.copyOf(Catalogue.builtIn().defaults().values().keySet());

    @Test
    void oneSlipInAnySettingFindsIt() {
        Random random = new Random(1);
        for (String key : SETTINGS) {
            int at = key.indexOf('.') + 1 + random.nextInt(key.length() - key.indexOf('.') - 2);
            String before = key.substring(0, at);
            for (String typed : List.of(
                    before + key.substring(at + 1),
                    before + "q" + key.substring(at),
                    before + key.charAt(at + 1) + key.charAt(at) + key.substring(at + 2),
                    key.replace('.', '_').toUpperCase(Locale.ROOT))) {
                assertThat(Spelling.nearest(typed, SETTINGS)).as(typed).contains(key);
            }
        }
    }

    @Test
    void aShortenedNameIsFound() {
        assertThat(Spelling.nearest("arm-swing.maxSpeed", SETTINGS)).contains("arm-swing.maxSpeedMps");
        assertThat(Spelling.nearest("stopAt", SETTINGS)).contains("sickness.stopAt");
        assertThat(Spelling.nearest("desc", List.of("seed", "description"))).contains("description");
    }

    @Test
    void whatIsNothingAlikeGetsNoGuess() {
        assertThat(List.of("banana", "arm-swing.banana", "hoverboard.enabled", "x", "", ".", "眩晕", "z".repeat(100_000)))
                .allSatisfy(
                        typed -> assertThat(Wording.didYouMean(typed, SETTINGS)).isEqualTo("none has a name like it"));
        assertThat(Wording.didYouMean("colour", List.of("cohort", "course"))).isEqualTo("choose from cohort, course");
        assertThat(Wording.didYouMean("colour", List.of())).isEqualTo("none is allowed here");
    }
}
