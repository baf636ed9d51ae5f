package org.stridelab.browser.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.browser.check.CheckPage;
import org.stridelab.browser.check.Chromium;
import org.stridelab.protocols.messages.Messages;

class SameAsTheJvmTest {

    @TempDir
    Path folder;

    @Test
    void arithmeticTextJsonAndThreadsBehaveAsOnTheJvm() throws IOException, InterruptedException {
        Optional<Chromium> chromium = Chromium.onThePath();
        assumeTrue(chromium.isPresent() || "true".equals(System.getenv("CI")), "Chromium is not on the PATH");
        compiler(BrowserCompiler.MAIN, Probe.class.getName()).compileBoth();
        Map<String, String> jvm = Probe.findings().byName();
        assertThat(jvm.values()).noneMatch(finding -> finding.startsWith("failed"));

        try (CheckPage page = new CheckPage(name -> WebFiles.find(folder, name), Map.of())) {
            List<CheckPage.Report> reports = chromium.orElseThrow().open(page);

            assertThat(reports).map(CheckPage.Report::build).containsExactly("wasm", "js");
            SoftAssertions.assertSoftly(softly -> reports.forEach(report -> {
                Map<String, String> found =
                        Messages.read(report.text(), Probe.Findings.class).byName();
                jvm.forEach((name, finding) -> softly.assertThat(found.get(name))
                        .as(report.build() + ": " + name)
                        .isEqualTo(finding));
            }));
        }
    }

    @Test
    void everyMethodOfThePortableModulesCompiles() {
        assertThatNoException()
                .isThrownBy(() -> compiler(EveryMethod.ASKED, "").compile(BrowserCompiler.Target.JAVASCRIPT));
    }

    private BrowserCompiler compiler(String property, String value) {
        Properties properties = new Properties();
        properties.setProperty(property, value);
        return new BrowserCompiler(getClass().getClassLoader(), properties, folder);
    }
}
