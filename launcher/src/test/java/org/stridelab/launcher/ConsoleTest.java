package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** The console in real Chromium, used as an experimenter would. */
@ExtendWith(SharedServer.class)
class ConsoleTest {
    private final Api api;
    private Tab tab;
    private Page page;

    ConsoleTest(Api api) {
        this.api = api;
    }

    @BeforeEach
    void logIn() {
        tab = Tab.desktop(api);
        page = tab.page;
        page.navigate(api.address().toString());
        for (String password : List.of("wrong", SharedServer.PASSWORD)) {
            page.getByLabel("User name").fill("admin");
            page.getByLabel("Password").fill(password);
            tab.press("Log in");
            assertThat(page.locator("main")).containsText(password.equals("wrong") ? "is wrong" : "New study");
        }
    }

    @AfterEach
    void closePage() {
        if (tab != null) {
            tab.close();
        }
    }

    @Test
    void anExperimenterCreatesAStudyWatchesItRunAndDownloadsItsResults(@TempDir Path folder) throws IOException {
        tab.follow("API tokens");
        page.getByLabel("What is it for?").fill("rehearsal");
        tab.press("Create token");
        String token = page.locator("#secret").textContent();

        tab.follow("Studies");
        tab.follow("New study");
        tab.press("Create Top speed in arm swinging");
        assertThat(page.locator("#variants mark")).hasText("5");
        tab.inspect("design");
        assertThat(page.locator("#orders td")).hasText(new String[] {"slow", "fast", "fast", "slow"});
        tab.follow("Sessions");
        tab.follow("Simulated 0");
        assertThat(page.locator("#live")).containsText("No simulated sessions yet");

        Run.withToken(
                        token,
                        "simulate",
                        "--server",
                        api.address(),
                        "--study",
                        "swing-speed",
                        "--participants",
                        2,
                        "--data",
                        folder)
                .succeeded();
        assertThat(page.locator("#trials .status.complete")).hasCount(4);
        assertThat(page.locator("#live")).containsText("Simulated data");

        tab.follow("SIM01");
        assertThat(page.locator("h2").first()).containsText("simulated");
        assertThat(page.locator("#trials .status.complete")).hasCount(2);
        replayTheFirstTrial();

        tab.follow("Downloads");
        Download download = page.waitForDownload(() -> tab.follow("trials.csv"));
        assertThat(download.suggestedFilename()).isEqualTo("swing-speed-simulated-trials.csv");
        byte[] csv = Files.readAllBytes(download.path());
        assertThat(csv).isEqualTo(api.export("swing-speed", "trials", "simulated"));
        assertThat(Api.columns(Api.rows(csv), "participant", "speed"))
                .containsExactlyInAnyOrder("SIM01 slow", "SIM01 fast", "SIM02 slow", "SIM02 fast");

        tab.follow("API tokens");
        tab.press("Revoke");
        api.sendAs(token, "GET", "/api/v1/studies", HttpRequest.BodyPublishers.noBody())
                .expect(200);
        tab.inspect("revoke-token");
        tab.press("Revoke the token");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("no longer works");
        api.sendAs(token, "GET", "/api/v1/studies", HttpRequest.BodyPublishers.noBody())
                .expect(401);
    }

    private void replayTheFirstTrial() {
        Map<String, String> trial =
                api.rows("swing-speed", "trials", "simulated").get(0);
        tab.follow("Play trial 1 of SIM01");
        assertThat(page.locator("main")).containsText("Simulated data");
        assertThat(page.locator("pre")).containsText("--attempt " + trial.get("attempt_id"));
        assertThat(page.locator("#count-coins")).hasText("0");

        Locator slider = page.getByRole(AriaRole.SLIDER);
        slider.press("End");
        assertThat(page.locator("#count-coins")).hasText(trial.get("coins"));
        assertThat(page.locator("#count-respawns")).hasText(trial.get("respawns"));
        Locator map = page.locator(".map svg").first();
        assertThat(map.locator(".mark.done")).hasCount(Integer.parseInt(trial.get("coins")));
        assertThat(page.locator("#timeline")).containsText("Swing power");
        tab.inspect("replay");

        slider.press("Home");
        slider.press("PageUp");
        slider.press("ArrowLeft");
        assertThat(page.locator("#clock")).containsText("0:09.0 of");
        String place = map.locator(".runner").getAttribute("transform");
        slider.press(" ");
        assertThat(map.locator(".runner")).not().hasAttribute("transform", place);
        tab.press("Pause");

        tab.follow("All trials");
        assertThat(page.locator("#trials .status.complete")).hasCount(4);
    }

    @Test
    void anExperimenterPairsAStationSteersASessionOnItAndRevokesIt(@TempDir Path folder) throws Exception {
        api.get("/stations")
                .json()
                .forEach(left -> api.revoke(UUID.fromString(left.get("id").asString())));
        String study = api.createStudy(PairingTest.SHORT_STUDY);
        api.enrol(study, "real", "P03").expect(201);
        tab.follow("Stations");
        assertThat(page.locator("#live")).containsText("./stridelab station --server " + api.address());
        try (PairingTest.Lab lab = new PairingTest.Lab(folder, "Lab <b>1</b>", api.address())) {
            lab.equipment.inputSource = "desktop";
            lab.equipment.speed = 1;
            lab.equipment.trouble = "The window was closed.";
            Locator code = page.getByLabel("Pairing code");
            code.fill("000-000");
            tab.press("Pair station");
            assertThat(tab.alert()).containsText("No station is showing the code \"000-000\"");
            String typed = lab.awaitCode().toLowerCase(Locale.ROOT).replace("-", " ");
            code.fill(typed);
            page.waitForResponse(response -> response.request().headers().containsKey("hx-request"), () -> {});
            assertThat(code).hasValue(typed);
            assertThat(code).isFocused();
            tab.press("Pair station");
            lab.awaitNotice("Paired with");
            Locator station = page.locator(".station");
            assertThat(station.locator("h2")).hasText("Lab <b>1</b> trouble desktop: no headset");
            assertThat(station).containsText("The window was closed.");

            page.navigate(api.address() + "/studies/" + study + "/participant?code=P03");
            assertThat(page.locator("#choices button")).isDisabled();
            lab.equipment.trouble = null;
            tab.press("Start session");
            Api.await("a trial runs", () -> lab.equipment.running != null);
            tab.follow("Stations");
            assertThat(station).containsText("P03 in " + study);
            assertThat(station).containsText("the course");
            assertThat(station).containsText("Valve Index");
            tab.press("Pause");
            assertThat(station).containsText("paused");
            tab.press("Resume");
            assertThat(station).containsText("m/s");
            tab.press("Stop");
            lab.awaitNotice("The session of P03 in " + study + " stopped before its end.");

            lab.equipment.welcomeFailure = "The controllers are off.";
            page.navigate(api.address() + "/studies/" + study + "/participant?code=P03");
            tab.press("Resume session");
            lab.awaitNotice("The session of P03 in " + study + " failed");
            assertThat(page.locator("#resume")).containsText("The controllers are off.");
            tab.follow("Stations");
            assertThat(station).containsText("The controllers are off.");
            tab.press("Revoke");
            // The question outlasts the page's refreshing.
            tab.page.waitForResponse("**/stations", () -> {});
            tab.press("Revoke the station");
            assertThat(page.getByRole(AriaRole.STATUS)).containsText("no longer works");
            assertThat(station).hasCount(0);
            lab.awaitCode();
        }
    }

    @Test
    void aBrokenFileIsShownAgainWithItsProblemsAndCanBeMended() {
        String title = "<script>tab.alert(1)</script> [[${7*7}]] Müller 眩晕";
        byte[] broken = Api.studyFile("from-file", "'title': '" + title + "',\n'seed': 'x', 'ordre': 1");
        tab.follow("New study");
        page.getByLabel("Choose a file").setInputFiles(new FilePayload("study.json", "application/json", broken));
        tab.press("Create study");
        assertThat(tab.alert().locator("li"))
                .containsText(new String[] {"did you mean \"order\"?", "Line 2, seed: must be a whole number"});
        Locator text = page.getByLabel("Or paste its text");
        assertThat(text).hasValue(new String(broken, StandardCharsets.UTF_8));
        tab.follow("Show the line");
        assertThat(text.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)"))
                .isEqualTo("\"seed\": \"x\", \"ordre\": 1}");
        text.fill(text.inputValue().replace("\"x\", \"ordre\": 1", "1"));
        tab.press("Create study");
        assertThat(page.locator("h1")).hasText(title);

        tab.follow("Study file");
        Locator editor = page.locator("textarea");
        editor.fill(editor.inputValue().replace("\"seed\": 1", "\"seed\": 2"));
        api.send("PUT", "/studies/from-file", Api.studyFile("from-file", "'seed': 9"))
                .expect(200);
        tab.press("Show what would change");
        assertThat(page.locator("main")).containsText("started from version 1");
        tab.press("Save it as it is");
        assertThat(page.getByRole(AriaRole.STATUS)).containsText("protocol version 3");
    }
}
