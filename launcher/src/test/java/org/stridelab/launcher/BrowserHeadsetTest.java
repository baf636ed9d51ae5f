package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;

/** What WebXR and the page tell a lab's station, as its trials record it. The headset is an emulator. */
@ExtendWith(SharedServer.class)
class BrowserHeadsetTest {
    private static final String SEATED = "'display.instructions': false, 'body.eyeHeightM': 1.7";

    private static final String QUESTIONS = """
            'questionnaires': [{'id': 'after', 'title': 'Afterwards', 'items': [
              {'id': 'ease', 'type': 'scale', 'text': 'It was easy.', 'min': 1, 'max': 5},
              {'id': 'hand', 'type': 'choice', 'text': 'Which hand?', 'choices': ['left', 'right']}]}],
            'procedure': {'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'after', 'place': 'headset'}]}""";

    private Api api;
    private String study;

    private void send(Api server, EmulatedHeadset headset, Tab tab, String members) throws Exception {
        api = server;
        study = api.createStudy(members + ", " + Experimenter.ONE_TRIAL_EACH);
        api.enrol(study, "pilot", "P1").expect(201);
        tab.open("/vr");
        headset.await("the pairing code");
        String code = headset.words().lines().toList().get(2);
        UUID station =
                UUID.fromString(api.approve(code).expect(201).json().get("id").asString());
        Api.await(
                "the station is ready",
                () -> api.station(station).get("state").asString().equals("ready"));
        api.sendSession(station, study, "P1").expect(202);
        tab.page.getByText("Starting the session").waitFor();
    }

    private List<String> table(String name, String... columns) {
        return Api.columns(api.rows(study, name, "pilot"), columns);
    }

    private Map<String, String> completeTrial() throws Exception {
        Api.await("the server has the trial", () -> table("trials", "status").equals(List.of("complete")));
        return api.rows(study, "trials", "pilot").get(0);
    }

    /** Each pause by its cause, and each recentring. */
    private List<String> interruptions() {
        return table("events", "type", "detail").stream()
                .filter(event -> event.matches("(pause|recentre) .*"))
                .map(event -> event.replaceAll("pause .*:\"|\"}| .*", ""))
                .toList();
    }

    private static void resume(EmulatedHeadset headset) {
        headset.await("the pause menu");
        headset.press("Resume");
    }

    @Test
    void everyInterruptionPausesAndTheLapAndItsQuestionsAreFinished(Api server) throws Exception {
        try (Tab tab = Tab.desktop(server)) {
            EmulatedHeadset headset = EmulatedHeadset.on(tab);
            send(
                    server,
                    headset,
                    tab,
                    Experimenter.SHORT_COURSE + ", 'settings': {" + Experimenter.SLOW_COMPUTER + ", " + SEATED + "}, "
                            + QUESTIONS);
            tab.page.evaluate(
                    "() => { navigator.xr.requestSession = () => { delete navigator.xr.requestSession; return Promise.reject(new Error('No')); }; }");
            tab.press("Enter VR");
            tab.page.getByText("VR did not start").waitFor();
            headset.enterVr();
            headset.estimate("left");
            // For half a second, an estimate still counts.
            tab.page.evaluate("headset.frames(50)");
            headset.startTrial(1);
            assertThat(headset.moveTo(5)).isTrue();
            headset.estimate();

            // These come before the first stride, so that the motion still fits the course.

            List<Runnable> interruptions =
                    List.of(headset::blur, headset::hide, () -> headset.estimate("head"), headset::leaveVr);
            List<Runnable> returns = List.of(headset::show, headset::show, headset::estimate, headset::enterVr);
            for (int index = 0; index < interruptions.size(); index++) {
                interruptions.get(index).run();
                headset.await("nothing: the trial waits until they are back");
                returns.get(index).run();
                resume(headset);
                assertThat(headset.moveTo(10 + 5 * index)).isTrue();
            }
            headset.click("left", "y-button");
            resume(headset);
            assertThat(headset.moveTo(30)).isTrue();
            headset.recentre();
            assertThat(headset.moveTo(200)).isTrue();
            // A third of a second is bridged.
            headset.estimate("right");
            assertThat(headset.moveTo(230)).isTrue();
            headset.estimate();
            headset.finishTrial();
            headset.press("Continue");
            headset.answerAll();
            headset.await("the end");

            assertThat(headset.pulses()).contains("right 0.5 35", "left 1 200", "right 1 200");
            assertThat(headset.sounds()).isGreaterThan(10);
            Map<String, String> trial = completeTrial();
            assertThat(Double.parseDouble(trial.get("docking_position_error_m")))
                    .isLessThan(0.02);
            assertEquipmentAndInterruptions(trial);
            Api.await(
                    "the server has the answers",
                    () -> table("responses", "item").size() == 2);
        }
        assertThat(table("responses", "item", "answer")).containsExactly("ease 3", "hand right");

        Stored.assertVerified(api, study, 1);
    }

    private void assertEquipmentAndInterruptions(Map<String, String> trial) {
        assertThat(Api.columns(List.of(trial), "input_source", "runtime", "headset", "refresh_rate_hz"))
                .containsExactly("headset WebXR Quest 3 90");
        assertThat(trial.get("equipment"))
                .contains("meta-quest-touch-plus")
                .containsPattern("Meta Quest Browser [\\d.]+ \\(WebAssembly\\)");
        assertThat(interruptions())
                .containsExactly(
                        "countdown",
                        "focus-lost",
                        "headset-removed",
                        "tracking-lost",
                        "headset-removed",
                        "recentre",
                        "participant",
                        "recentre");
        List<String> tracked = table("frames", "head_tracked", "left_tracked", "right_tracked");
        assertThat(tracked.subList(0, 5)).containsOnly("true false true");
        assertThat(tracked).contains("false true true", "true true true").doesNotContain("true true false");
    }

    @Test
    void aGamepadAnswersPanelsAndTravelsInAPageWithoutAHeadset(Api server) throws Exception {
        try (Tab tab = Tab.desktop(server)) {
            EmulatedHeadset view = EmulatedHeadset.absentFrom(tab, false);
            tab.page.addInitScript("""
                    window.pad = {id: 'A pad', mapping: 'standard', connected: false, axes: [0, 0, 0, 0],
                        buttons: Array.from({length: 16}, () => ({value: 0}))};
                    navigator.getGamepads = () => [null, pad];""");
            send(
                    server,
                    view,
                    tab,
                    "'course': " + DesktopIT.DASH
                            + ", 'settings': {'technique': 'continuous', 'continuous.speedMps': 12,"
                            + " 'hands.input': 'gamepad', 'trial.countdownS': 0, 'trial.stallPauseS': 30, " + SEATED
                            + "}");
            view.await("that no gamepad is connected");
            tab.page.evaluate("pad.connected = true");
            view.await("the Start button");
            tab.page.evaluate("pad.buttons[0].value = 1");
            view.await("the course");
            tab.page.evaluate("() => { document.hasFocus = () => false; }");
            view.await("nothing: the trial waits until they are back");
            tab.page.evaluate("delete document.hasFocus");
            view.await("the pause menu");
            tab.page.keyboard().press("Enter");
            view.await("the course");
            tab.page.evaluate("pad.connected = false");
            view.await("that no gamepad is connected");
            // A button that is held as it comes back presses nothing.
            tab.page.evaluate("() => { pad.connected = true; return headset.frames(5); }");
            assertThat(view.showing()).isEqualTo("the pause menu");
            tab.page.evaluate("() => { pad.buttons[0].value = 0; return headset.frames(2); }");
            tab.page.evaluate("pad.buttons[0].value = 1; pad.axes[1] = -1");
            view.await("their results");

            Map<String, String> trial = completeTrial();
            assertThat(Api.columns(List.of(trial), "input_source", "coins")).containsExactly("desktop 1");
            assertThat(interruptions()).containsExactly("focus-lost", "gamepad-unplugged");
            assertThat(trial.get("equipment")).contains("\"gamepad\":\"A pad\"", "\"browser\":\"Chrome");
        }
    }
}
