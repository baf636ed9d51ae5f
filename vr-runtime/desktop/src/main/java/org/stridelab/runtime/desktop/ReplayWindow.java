package org.stridelab.runtime.desktop;

import static org.lwjgl.glfw.GLFW.glfwSwapInterval;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.stridelab.runtime.controls.KeyCode;
import org.stridelab.runtime.controls.KeysAndMouse;
import org.stridelab.runtime.controls.ReplayKeys;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.replay.ReplayScenes;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.Window;
import org.stridelab.runtime.window.WindowOptions;

/** Shows a {@link ReplayScenes} on the monitor, and steers it by keyboard and mouse. */
public final class ReplayWindow {
    /** Swapping waits for the monitor, but not on every system, and not while the window is hidden. */
    private static final long MIN_FRAME_NANOS = 6_000_000;

    private final Window window;
    private final KeysAndMouse keys;
    private final ReplayScenes scenes;
    private final ReplayKeys steering;
    private final Consumer<String> notices;

    private boolean warned;
    private String said = "";

    private ReplayWindow(Window window, ReplayScenes scenes, Consumer<String> notices) {
        this.window = window;
        this.scenes = scenes;
        this.notices = notices;
        keys = window.input().keys();
        steering = new ReplayKeys(keys, scenes);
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
        for (window.poll(); !window.input().wasAskedToClose() && !keys.wasPressed(KeyCode.ESCAPE); window.poll()) {
            long now = System.nanoTime();
            steering.read();
            scenes.fill(
                    Math.min(0.25, (now - last) / 1e9),
                    window.camera().halfWidth(),
                    Camera.HALF_HEIGHT,
                    scene,
                    window.camera().pose());
            window.renderer().prepare(scene, window.camera().pose());
            window.show(scene);
            tell();
            last = now;
            LockSupport.parkNanos(now + MIN_FRAME_NANOS - System.nanoTime());
        }
    }

    private void tell() {
        steering.state().filter(state -> !state.equals(said)).ifPresent(state -> {
            said = state;
            notices.accept(state);
        });
        if (!warned && steering.warning().isPresent()) {
            warned = true;
            notices.accept(steering.warning().get());
        }
    }
}
