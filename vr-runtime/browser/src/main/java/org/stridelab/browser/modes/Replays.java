package org.stridelab.browser.modes;

import org.stridelab.browser.page.Frames;
import org.stridelab.browser.page.Page;
import org.stridelab.browser.page.PageInput;
import org.stridelab.browser.page.Screen;
import org.stridelab.browser.plugins.CompiledPlugins;
import org.stridelab.browser.text.CanvasTypeface;
import org.stridelab.protocols.session.StoredAttempt;
import org.stridelab.protocols.wire.Preview;
import org.stridelab.protocols.wire.Replaying;
import org.stridelab.runtime.controls.KeyCode;
import org.stridelab.runtime.controls.ReplayKeys;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.Typeface;
import org.stridelab.runtime.replay.ReplayScenes;
import org.stridelab.runtime.replay.SimulatedRecording;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.CannotRunException;

/** Shows a trial in the page, steered by keyboard and mouse: a stored one, or one that a simulated participant has just run. */
public final class Replays {
    private final Page page;
    private final Screen screen;
    private final PageInput input;
    private final ReplayScenes scenes;
    private final ReplayKeys steering;
    private final Scene scene = new Scene();
    private double lastMillis = Frames.nowMillis();
    private String said = "";

    private Replays(Page page, ReplayScenes scenes) {
        this.page = page;
        this.scenes = scenes;
        screen = new Screen(page, false);
        input = new PageInput(page);
        steering = new ReplayKeys(input.keys(), scenes);
    }

    public static void replay(Replaying replaying) {
        Page page = Page.open();
        try {
            show(page, replaying.attempt(), CanvasTypeface.open());
        } catch (IllegalStateException e) {
            page.fail(String.valueOf(e.getMessage()));
        }
    }

    /** Somebody else at each load. */
    public static void watch(Preview preview) throws InterruptedException {
        Page page = Page.open();
        page.say("A simulated participant is running the trial…");
        Typeface typeface = CanvasTypeface.open();
        try {
            long seed = System.currentTimeMillis();
            show(page, SimulatedRecording.of(preview.plan(), seed, CompiledPlugins.all()), typeface);
        } catch (IllegalStateException | CannotRunException e) {
            page.fail(String.valueOf(e.getMessage()));
        }
    }

    private static void show(Page page, StoredAttempt attempt, Typeface typeface) {
        ReplayScenes scenes = ReplayScenes.of(attempt, CompiledPlugins.all(), Rigs.builtIn(), typeface);
        scenes.follow(true);
        Frames.atEachRefresh(new Replays(page, scenes)::frame);
    }

    private void frame(double millis) {
        input.poll();
        if (input.keys().wasPressed(KeyCode.ESCAPE)) {
            page.goBack();
        }
        steering.read();
        screen.fit();
        double elapsedS = Math.max(0, Math.min(0.25, (millis - lastMillis) / 1000));
        lastMillis = millis;
        scenes.fill(
                elapsedS,
                screen.camera().halfWidth(),
                Camera.HALF_HEIGHT,
                scene,
                screen.camera().pose());
        screen.show(scene);
        String state = steering.warning().or(steering::state).orElse(said);
        if (!state.equals(said)) {
            said = state;
            page.say(state);
        }
        input.keys().clear();
    }
}
