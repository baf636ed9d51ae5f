package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;

/** A word from a fixed list means the same in any letter case. */
class LetterCaseTest {
    private static final Pattern FIXED_WORD = Pattern.compile(
            "(\"(?:type|task|assignment|technique|order|place|world|course|scenery|side|direction)\"\\s*:\\s*)(\"[a-z-]+\")");

    private static String shouted(String file) {
        return FIXED_WORD
                .matcher(file)
                .replaceAll(found -> found.group(1) + found.group(2).toUpperCase(Locale.ROOT));
    }

    @Test
    void aStudyGivesTheSameStepsAndTheSameForms() {
        for (String id : StudyFile.EXAMPLES) {
            Study clean = StudyFile.example(id);
            String file = shouted(clean.text());
            assertThat(file).isNotEqualTo(clean.text());
            assertThat(StudyFile.read(id, file, Catalogue.builtIn()).stepsFor("P1", new Assignment(0, 0)))
                    .isEqualTo(clean.stepsFor("P1", new Assignment(0, 0)));
            assertThat(StudyFile.respelled(file))
                    .isEqualTo(JsonField.parse(id, clean.text()).toJson());
        }
    }

    @Test
    void aWorldKeepsItsHash() {
        for (String name : WorldFile.BUILT_IN) {
            World clean = WorldFile.builtIn(name);
            assertThat(WorldFile.read(name, shouted(clean.json())).sha256()).isEqualTo(clean.sha256());
        }
        assertThat(shouted(WorldFile.builtIn("parkour").json())).contains("\"STRAIGHT\"");
    }

    @Test
    void aWordThatFitsTwoChoicesIsNeither() {
        JsonField word = JsonField.parse("s", "{\"world\": \"Arena\"}").get("world");
        assertThat(word.among(List.of("arena", "ARENA"))).isEmpty();
        assertThat(word.among(List.of("arena", "Arena"))).contains("Arena");
    }
}
