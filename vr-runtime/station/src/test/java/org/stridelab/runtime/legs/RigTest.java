package org.stridelab.runtime.legs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.disk.UserFiles;
import org.stridelab.protocols.files.BadInputException;

class RigTest {
    private static final String HOPPER = """
            { "format": 1, "name": "hopper",
              "body": { "aboveM": 0.9, "widthM": 0.3, "heightM": 0.4, "lengthM": 0.3 },
              "legs": [ { "group": 1, "upperM": 0.4, "lowerM": 0.4,
                "hip": { "upM": -0.2 }, "knee": { "ahead": 1 }, "foot": { "aheadM": 0 } } ] }""";

    private static Rig read(String file) {
        return Rig.read("my.rig.json", file.getBytes(StandardCharsets.UTF_8));
    }

    private static void assertRefused(String from, String to, String... problems) {
        assertThatThrownBy(() -> read(HOPPER.replace(from, to)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(problems);
    }

    @Test
    void fourRigsShip() {
        assertThat(Samples.SHIPPED)
                .extracting(Rig::describe)
                .containsExactly(
                        "biped (2 legs in 2 groups)",
                        "quadruped (4 legs in 2 groups)",
                        "hexapod (6 legs in 2 groups)",
                        "lopsided (5 legs in 3 groups)");
        assertThat(Samples.SHIPPED.get(3).legs()).extracting(Leg::lengthM).doesNotHaveDuplicates();
        assertThat(read(HOPPER).describe()).isEqualTo("hopper (1 leg in 1 group)");
    }

    @Test
    void everyProblemIsListedWithItsPlace() {
        assertRefused(
                "0.4",
                "40",
                "my.rig.json has",
                "line 2, body.heightM: must be a number from 0.05 to 3",
                "line 3, legs[0].upperM",
                "line 3, legs[0].lowerM");
        assertRefused("\"knee\"", "\"kne\"", "did you mean \"knee\"", "legs[0].knee: is missing");
        assertRefused("\"format\": 1", "\"format\": 2", "format: must be 1");
        assertRefused("hopper", "my hopper", "name: must start with a letter");
        assertRefused("\"legs\"", "\"limbs\"", "legs: is missing");
        assertRefused("\"body\"", "\"hull\"", "body: is missing");
        assertRefused("\"legs\": [", "\"legs\": [ 7,", "legs[0]: must be an object");
        assertRefused("\"legs\": [", "\"legs\": [" + "{},".repeat(16), "has 17 entries; the limit is 16");
        assertRefused("\"group\": 1", "\"group\": 2", "legs: has no leg in group 1");
    }

    @Test
    void aRigThatCannotStandOrStepIsRefused() {
        assertRefused("\"aheadM\": 0", "\"aheadM\": 0.6", "line 4, legs[0].foot", "0.874 m from", "only 0.792 m");
        assertRefused("\"aheadM\": 0", "\"aheadM\": 0.47", "legs[0].foot: leaves a stride of");
        assertRefused("\"lowerM\": 0.4", "\"lowerM\": 1", "legs[0].foot", "more alike in length");
        assertRefused("\"upM\": -0.2", "\"upM\": -0.95", "legs[0].hip: stands -0.05 m above the ground");
        assertRefused("\"ahead\": 1", "\"up\": 1", "legs[0].knee: must point");
        assertRefused("\"ahead\": 1", "\"ahead\": 0", "legs[0].knee: must point");
        assertRefused("\"heightM\": 0.4", "\"heightM\": 2", "body.aboveM", "in the ground");
        assertRefused("\"legs\"", "\"stepHeightM\": 0.4, \"legs\"", "stepHeightM: must be at most half");
    }

    @Test
    void aFolderAddsItsRigs(@TempDir Path folder) throws IOException {
        assertThat(in(folder.resolve("missing")).names()).hasSize(4);
        Files.writeString(folder.resolve("a.rig.json"), HOPPER);
        Files.writeString(folder.resolve("._a.rig.json"), "not a rig");
        Files.writeString(folder.resolve("other.json"), "not a rig");
        assertThat(in(folder).names()).containsExactly("biped", "quadruped", "hexapod", "lopsided", "hopper");
        assertThat(in(folder).find("hopper")).isPresent();
        assertThat(Rigs.builtIn().find("hopper")).isEmpty();

        Path second = Files.writeString(folder.resolve("b.rig.json"), HOPPER);
        assertThatThrownBy(() -> in(folder)).hasMessageContainingAll("b.rig.json", "taken by another rig");
        Files.writeString(second, HOPPER.replace("hopper", "biped"));
        assertThatThrownBy(() -> in(folder)).hasMessageContaining("\"biped\" is taken by a built-in rig");
        Files.writeString(second, "{");
        assertThatThrownBy(() -> in(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("b.rig.json");
    }

    @Test
    void theManualsExampleIsValid() throws IOException {
        String page = Files.readString(Path.of("../../docs/legs.md"));
        int start = page.indexOf("```json") + "```json".length();
        assertThat(page)
                .contains(
                        read(page.substring(start, page.indexOf("```", start))).describe());
    }

    private static Rigs in(Path plugins) {
        return Rigs.with(UserFiles.list(plugins, Rigs.ENDING).stream()
                .collect(Collectors.toMap(
                        Path::toString,
                        file -> UserFiles.text(file, Rig.MAX_BYTES),
                        (one, other) -> one,
                        TreeMap::new)));
    }
}
