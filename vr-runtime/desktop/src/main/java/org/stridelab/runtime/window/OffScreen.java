package org.stridelab.runtime.window;

import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glDeleteTextures;
import static org.lwjgl.opengl.GL33C.glFinish;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glTexImage2D;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.Renderer;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Scene;

/** Times the graphics card, by drawing as for a headset into images that nobody sees. */
public final class OffScreen implements AutoCloseable {
    /** What a frame has to fill. */
    public record Views(int count, int width, int height, int samples) {
        /** As a Quest 3's displays, with the default antialiasing. */
        public static final Views HEADSET = new Views(2, 2064, 2208, 4);
    }

    private static final long NANOS_A_SCENE = 80_000_000;

    private final Renderer renderer;
    private final Runnable closing;
    private final Camera camera = new Camera();

    private OffScreen(Renderer renderer, Runnable closing) {
        this.renderer = renderer;
        this.closing = closing;
        camera.pose().translation(0, Tracking.USUAL_EYE_HEIGHT_M, 0);
        camera.setField(-1.1f, 1.1f, -1.4f, 1);
    }

    /** In a hidden window, which gets the card that a station gets, or through EGL where none can be opened. */
    public static OffScreen open() {
        try {
            Window window = Window.open("Stridelab", new WindowOptions(100, 100, 1, false, Path.of("")), notice -> {});
            return new OffScreen(window.renderer(), window::close);
        } catch (SetupException noWindow) {
            Egl egl = Egl.open()
                    .orElseThrow(() -> new SetupException(
                            noWindow.getMessage() + " With no display, EGL would do, but it offers no OpenGL 3.3."));
            return new OffScreen(new Renderer(new OpenGl(OpenGl.GLSL_330)), egl::close);
        }
    }

    public String graphicsCard() {
        return OpenGl.graphicsCard();
    }

    /** The median time of a frame in each scene, until the card has finished it. */
    public DoubleSummaryStatistics frameMs(List<Scene> scenes, Views views) {
        int image = newImage(views.width(), views.height());
        try (EyeCanvas canvas =
                new EyeCanvas(views.width(), views.height(), GL_SRGB8_ALPHA8, OpenGl.samples(views.samples()))) {
            return scenes.stream()
                    .mapToDouble(scene -> medianMs(() -> {
                        renderer.prepare(scene, camera.pose());
                        for (int view = 0; view < views.count(); view++) {
                            canvas.draw(renderer, scene, camera, image);
                        }
                        glFinish();
                    }))
                    .summaryStatistics();
        } finally {
            glDeleteTextures(image);
        }
    }

    @Override
    public void close() {
        closing.run();
    }

    /** A texture like a runtime's. */
    static int newImage(int width, int height) {
        int image = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, image);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, 0L);
        return image;
    }

    private static double medianMs(Runnable frame) {
        // The first frame also uploads the scene and draws its shadows.
        frame.run();
        List<Long> nanos = new ArrayList<>();
        long start = System.nanoTime();
        do {
            long before = System.nanoTime();
            frame.run();
            nanos.add(System.nanoTime() - before);
        } while (System.nanoTime() - start < NANOS_A_SCENE);
        Collections.sort(nanos);
        return nanos.get(nanos.size() / 2) / 1e6;
    }
}
