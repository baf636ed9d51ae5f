package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LintTest {
    @Test
    void eslintFindsNothingInAnyScript() throws Exception {
        Path modules = Npm.install("eslint@9.39.1", "@eslint/js@9.39.1", "globals@16.5.0");
        ProcessBuilder eslint = new ProcessBuilder(
                "node",
                modules.resolve("eslint/bin/eslint.js").toString(),
                "--config",
                "config/eslint.config.cjs",
                "--max-warnings",
                "0",
                "vr-runtime/browser/src",
                "study-server/src/main/resources/static",
                "launcher/src/test/resources");
        eslint.environment().put("NODE_PATH", modules.toString());
        Process run = eslint.directory(new File("..")).redirectErrorStream(true).start();

        assertThat(new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEmpty();
        assertThat(run.waitFor()).isZero();
    }
}
