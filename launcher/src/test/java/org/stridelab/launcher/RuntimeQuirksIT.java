package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** What other runtimes are reported to do, put on Monado by the layer in {@code src/test/c}. */
@ExtendWith(SharedServer.class)
@Timeout(300)
class RuntimeQuirksIT {
    private static final double MAIN_BUTTON_M = 0.275;

    @TempDir
    private static Path layer;

    @TempDir
    private Path folder;

    @BeforeAll
    static void buildTheLayer() throws Exception {
        Monado.require();
        Needs.programs("cc");
        Path library = layer.resolve("quirks.so");
        Process compiler = new ProcessBuilder(
                        "cc", "-std=gnu17", "-shared", "-fPIC", "-o", library.toString(), "src/test/c/quirks.c")
                .redirectErrorStream(true)
                .start();
        String said = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(compiler.waitFor()).as(said).isZero();
        Files.write(layer.resolve("quirks.json"), Api.json("""
                {'file_format_version': '1.0.0', 'api_layer': {'name': 'XR_APILAYER_quirks', 'library_path': '%s',
                 'api_version': '1.0', 'implementation_version': '1', 'description': 'Quirks'}}""".formatted(library)));
    }

    private Monado start(List<String> quirks, Object... arguments) throws Exception {
        for (String quirk : quirks) {
            Files.createFile(folder.resolve(quirk));
        }
        return new Monado(
                folder,
                List.of(
                        "env",
                        "QUIRKS=" + folder,
                        "XR_API_LAYER_PATH=" + layer + ":/usr/share/openxr/1/api_layers/explicit.d",
                        "XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation:XR_APILAYER_quirks"),
                arguments);
    }

    @Test
    void aSessionGetsItsFloorLatePausesUnderAMenuAndSurvivesARuntimeThatNeverEnds(Api api) throws Exception {
        String study = api.createStudy(Experimenter.SHORT_COURSE + ", 'settings': {" + Experimenter.SLOW_COMPUTER
                + ", 'display.instructions': false}, " + Experimenter.ONE_TRIAL_EACH);
        try (Monado monado = start(
                List.of("no-room-set-up", "touch-controllers", "never-ends"),
                "station",
                "--server",
                api.address(),
                "--antialiasing",
                1,
                "--no-mirror")) {
            RemoteBody body = monado.body;
            Experimenter experimenter = new Experimenter(api, monado.program, study);
            experimenter.sendSession();
            experimenter.awaitSees("the question of their height");
            Files.delete(folder.resolve("no-room-set-up"));
            experimenter.awaitSees("the height calibration");
            body.click(
                    MAIN_BUTTON_M,
                    () -> !experimenter.sees("the height calibration").call());
            experimenter.awaitSees("their eye height");
            body.click(MAIN_BUTTON_M, experimenter.sees("the Start button"));
            body.click(
                    MAIN_BUTTON_M, () -> !experimenter.sees("the Start button").call());
            experimenter.awaitSees("the course");

            Files.createFile(folder.resolve("menu-covers-picture"));
            experimenter.awaitSees("nothing: the trial waits");
            Files.delete(folder.resolve("menu-covers-picture"));
            experimenter.awaitSees("the pause menu");
            body.click(MAIN_BUTTON_M, () -> !experimenter.sees("the pause menu").call());
            experimenter.awaitSees("the course");
            // Monado takes the left B for a Touch controller's Y.
            body.press(RemoteBody.LEFT, RemoteBody.B, experimenter.sees("the pause menu"));

            monado.killService();
            Api.await(
                    "the console says what to do",
                    () -> experimenter.state().equals("trouble")
                            && experimenter.trouble().contains("Close Stridelab, and start it again"));
            monado.quit();
            assertThat(experimenter.trial(0).get("equipment"))
                    .contains("\"controllers\":\"Touch\"", "\"tracking_space\":\"stage\"");
            assertThat(experimenter.table("events", "type", "detail"))
                    .containsSubsequence(
                            "calibration {\"eye_height_m\":1.6}",
                            "pause {\"cause\":\"focus-lost\"}",
                            "pause {\"cause\":\"participant\"}")
                    .noneMatch(event -> event.startsWith("respawn"));
        }
    }

    @Test
    void theDoctorFindsNoFloorBeforeRoomSetUpAndEndsUnderALibraryThatHangsAsItIsUnloaded() throws Exception {
        try (Monado monado = start(List.of("no-room-set-up", "steamvr"), "doctor")) {
            monado.program.awaitStatus(0);
            assertThat(monado.program.out())
                    .contains("SteamVR/OpenXR", "Run its room set-up", "Both are tracked", "Nothing is missing");
            monado.assertValid();
        }
    }
}
