package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** Trying, watching and replaying a trial in the console, with nothing installed. */
@ExtendWith(SharedServer.class)
class PreviewsTest {
    private static final String STUDY = "'title': 'Dash </script><!--', 'course': " + DesktopIT.DASH
            + ", 'settings': {'trial.countdownS': 0, 'trial.stallPauseS': 30, 'display.instructions': false}, "
            + Api.conditions(2);

    @Test
    void aConditionIsTriedWithKeyboardAndMouseAndNothingIsStored(Api api) throws Exception {
        String study = api.createStudy(
                STUDY.replace("'settings': {", "'settings': {'technique': 'continuous', 'continuous.speedMps': 10, "));
        try (Tab tab = Tab.ofAdmin(api)) {
            EmulatedHeadset view = EmulatedHeadset.absentFrom(tab, false);
            Page page = tab.page;
            tab.open("/studies/" + study);
            page.getByText("Try this condition").last().click();
            assertThat(page.locator("h1")).hasText("Dash </script><!--: c1");
            view.await("the Start button");
            assertThat(view.words()).contains("with Esc");
            tab.inspect("try");

            view.clickWithMouse("Start");
            view.await("the course");
            page.keyboard().press("Escape");
            view.await("the pause menu");
            page.keyboard().press("Enter");
            view.await("the course");
            page.keyboard().down("w");
            view.await("their results");
            page.keyboard().up("w");
            assertThat(view.sounds()).isPositive();

            view.clickWithMouse("Stop");
            view.await("the question whether to stop");
            view.clickWithMouse("Yes, stop");
            page.waitForURL("**/studies/" + study + "#try");
        }
        for (String cohort : List.of("real", "pilot", "simulated")) {
            assertThat(api.rows(study, "participants", cohort)).isEmpty();
        }
    }

    @Test
    void aHeadsetsOwnBrowserTriesItInVr(Api api) throws Exception {
        String study = api.createStudy(
                Experimenter.SHORT_COURSE + ", 'settings': {" + Experimenter.SLOW_COMPUTER + "}, " + Api.conditions(2));
        try (Tab tab = Tab.ofAdmin(api)) {
            EmulatedHeadset headset = EmulatedHeadset.on(tab);
            tab.open("/studies/" + study + "/try");
            headset.enterVr();
            headset.runTrial(1);
            headset.await("their results");
            assertThat(headset.words()).contains("Run finished", "Stage 2");
        }
    }

    @Test
    void aDraftIsWatchedBeforeItIsSaved(Api api) throws Exception {
        String study = api.createStudy(STUDY);
        try (Tab tab = Tab.ofAdmin(api)) {
            EmulatedHeadset.absentFrom(tab, false);
            tab.open("/studies/" + study + "/draft/review");
            tab.follow("Watch a simulated participant");
            assertThat(tab.page.locator("#status")).hasText("Playing at 1 times real time, from behind.");
            tab.page.keyboard().press("End");
            assertThat(tab.page.locator("#status")).hasText(Pattern.compile("Paused at [3-9]\\.?\\d* s, from behind"));
            tab.page.keyboard().press("Escape");
            tab.page.waitForURL("**/draft/review#try");
        }
    }

    @Test
    void aStoredTrialIsReplayedInThreeDimensions(Api api, @TempDir Path folder) throws Exception {
        String study = api.createStudy(STUDY);
        Run.of("simulate", "--server", api.address(), "--study", study, "--participants", 1, "--data", folder)
                .succeeded();
        Map<String, String> trial = api.rows(study, "trials", "simulated").get(0);
        try (Tab tab = Tab.ofAdmin(api)) {
            EmulatedHeadset view = EmulatedHeadset.absentFrom(tab, true);
            tab.page.setViewportSize(480, 400);
            tab.open("/studies/" + study + "/replay?attempt=" + trial.get("attempt_id"));
            tab.follow("Open the 3D view");
            assertThat(tab.page.locator("#status")).containsText("from behind");
            tab.page.keyboard().press("End");
            tab.page.keyboard().press("v");
            String end = Decimals.format((Integer.parseInt(trial.get("frames")) - 1) / 90.0, 3);
            assertThat(tab.page.locator("#status")).hasText("Paused at " + end + " s, as the participant saw it.");

            // The browser may take the context away at any time.
            tab.page.evaluate("""
        async () => {
          const canvas = document.getElementById('view');
          const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
          await new Promise(lost => { canvas.addEventListener('webglcontextlost', lost); loser.loseContext(); });
          await headset.frames(2);
          await new Promise(back => { canvas.addEventListener('webglcontextrestored', back); loser.restoreContext(); });
        }""");
            BufferedImage picture = ImageIO.read(new ByteArrayInputStream(view.picture()));
            assertThat(Arrays.stream(picture.getRGB(
                                    0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                            .distinct()
                            .count())
                    .as("the colours of a landscape")
                    .isGreaterThan(500);
            assertThat(tab.page.evaluate("document.getElementById('view').getContext('webgl2').getError()"))
                    .isEqualTo(0);
        }
    }
}
