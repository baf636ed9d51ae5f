package org.stridelab.runtime.desktop;

import static org.lwjgl.glfw.GLFW.GLFW_KEY_COMMA;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_DOWN;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_END;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ESCAPE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_HOME;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_PERIOD;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_SPACE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_UP;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_V;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_LEFT;
import static org.lwjgl.glfw.GLFW.glfwSwapInterval;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.joml.Matrix4f;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.replay.PlaybackControls;
import org.stridelab.runtime.replay.ReplayScenes;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.KeysAndMouse;
import org.stridelab.runtime.window.Window;
import org.stridelab.runtime.window.WindowOptions;

/** Shows a {@link ReplayScenes} on the monitor, and steers it by keyboard and mouse. */
public final class ReplayWindow {
    private static final double SKIP_S = 5;
    private static final double RAD_PER_COUNT = 0.006;
    /** A press below this height of the window is on the bar. */
    private static final float BAR_TOP = -0.85f;
    /** Swapping waits for the monitor, but not on every system, and not while the window is hidden. */
    private static final long MIN_FRAME_NANOS = 6_000_000;

    private final Window window;
    private final KeysAndMouse keys;
    private final ReplayScenes scenes;
    private final PlaybackControls controls;
    private final Consumer<String> notices;
    private boolean scrubbing;
    private boolean warned;
    private String said = "";

    private ReplayWindow(Window window, ReplayScenes scenes, Consumer<String> notices) {
        this.window = window;
        this.scenes = scenes;
        this.notices = notices;
        keys = window.input();
        controls = scenes.transport();
    }

    /** Returns when the window is closed. {@code notices} hears where the replay pauses, and how it plays. */
    public static void show(ReplayScenes scenes, WindowOptions options, Consumer<String> notices) {
        try (Window window = Window.open("Stridelab (replay)", options, notices)) {
            glfwSwapInterval(1);
            new ReplayWindow(window, scenes, notices).run();
        }
    }

    private void run() {
        Scene scene = new Scene();
        long last = System.nanoTime();
        for (window.poll(); !keys.wasAskedToClose() && !keys.wasPressed(GLFW_KEY_ESCAPE); window.poll()) {
            long now = System.nanoTime();
            readKeys();
            readMouse();
            Matrix4f eye = window.camera().pose();
            scenes.fill(Math.min(0.25, (now - last) / 1e9), window.halfWidth(), Window.HALF_HEIGHT, scene, eye);
            window.renderer().prepare(scene, eye);
            window.show(scene);
            tell();
            last = now;
            LockSupport.parkNanos(now + MIN_FRAME_NANOS - System.nanoTime());
        }
    }

    private void readKeys() {
        if (keys.wasPressed(GLFW_KEY_SPACE)) {
            controls.togglePause();
        }
        int ticks = direction(GLFW_KEY_COMMA, GLFW_KEY_PERIOD);
        if (ticks != 0) {
            controls.pause();
        }
        controls.seek(controls.timeS()
                + Ticks.seconds(ticks)
                + SKIP_S * direction(GLFW_KEY_LEFT, GLFW_KEY_RIGHT)
                + controls.lengthS() * direction(GLFW_KEY_HOME, GLFW_KEY_END));
        controls.changeRate(direction(GLFW_KEY_DOWN, GLFW_KEY_UP));
        scenes.follow(scenes.isFollowing() != keys.wasPressed(GLFW_KEY_V));
    }

    private void readMouse() {
        if (keys.wasPressed(GLFW_MOUSE_BUTTON_LEFT)) {
            scrubbing = keys.cursorY() < BAR_TOP;
        }
        boolean held = keys.isDown(GLFW_MOUSE_BUTTON_LEFT);
        boolean moved =
                keys.wasPressed(GLFW_MOUSE_BUTTON_LEFT) || keys.movement().x() != 0;
        if (held && scrubbing && moved) {
            scenes.seekOnBar(keys.cursorX());
        }
        if (scenes.isFollowing()) {
            double radPerCount = held && !scrubbing ? RAD_PER_COUNT : 0;
            scenes.camera()
                    .orbit(
                            -radPerCount * keys.movement().x(),
                            radPerCount * keys.movement().y());
            scenes.camera().zoom(keys.wheel());
        }
    }

    private int direction(int less, int more) {
        return (keys.wasPressed(more) ? 1 : 0) - (keys.wasPressed(less) ? 1 : 0);
    }

    private void tell() {
        String state = (controls.isPlaying()
                        ? "Playing at " + Decimals.format(controls.rate()) + " times real time"
                        : "Paused at " + Decimals.format(controls.timeS(), 3) + " s")
                + (scenes.isFollowing() ? ", from behind." : ", as the participant saw it.");
        if (!state.equals(said) && !scenes.isSeeking() && !keys.isDown(GLFW_MOUSE_BUTTON_LEFT)) {
            said = state;
            notices.accept(state);
        }
        if (!warned && scenes.firstDifference().isPresent()) {
            warned = true;
            notices.accept("At tick " + scenes.firstDifference().getAsInt()
                    + " the inputs give another frame than was stored. Run stridelab verify.");
        }
    }
}
