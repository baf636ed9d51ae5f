package org.stridelab.runtime.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_QUERY_RESULT;
import static org.lwjgl.opengl.GL33C.GL_SAMPLES_PASSED;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBeginQuery;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glEndQuery;
import static org.lwjgl.opengl.GL33C.glGenQueries;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glGetQueryObjecti;
import static org.lwjgl.opengl.GL33C.glGetTexImage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4f;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.world.SceneryStyle;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.Renderer;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Draws with a real OpenGL driver, and reads the pixels back. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RendererTest {
    private static final int SIZE = 64;
    private static final int MIDDLE = SIZE * SIZE / 2 + SIZE / 2;
    private static final int VEIL = 0x0D1724;
    private static final Shape BOX =
            new ShapeBuilder().colour(Colours.WHITE, 1).box(0, 0, 0, 1, 1, 1).build();
    private static final Picture ORANGE = new Picture(new int[] {0xFFFF8000}, 1, 1, "");

    private final Camera camera = new Camera();
    private Optional<Egl> egl = Optional.empty();
    private Renderer renderer;
    private int image;

    @BeforeAll
    void openContext() {
        egl = Egl.open();
        assertThat(egl.isPresent() || !"true".equals(System.getenv("CI")))
                .as("EGL offers OpenGL")
                .isTrue();
        assumeTrue(egl.isPresent(), "This needs libegl1 and a driver");
        renderer = new Renderer(new OpenGl(OpenGl.GLSL_330));
        image = OffScreen.newImage(SIZE, SIZE);
        camera.setField(-1, 1, -1, 1);
    }

    @AfterAll
    void closeContext() {
        egl.ifPresent(Egl::close);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theFrontLayerIsBeforeANearerWorldAndIsNotVeiled(int samples) {
        Scene scene = new Scene();
        scene.add(Scene.Layer.SOLID, BOX, 0xFF0000FF).translate(0, 0, -0.6f);
        assertThat(draw(renderer, scene, samples)[MIDDLE]).isEqualTo(0x0000FF);

        scene.add(Scene.Layer.FRONT, ORANGE, Colours.UNTINTED)
                .translate(0, 0, -20)
                .scale(8);
        scene.veil(1);
        int[] pixels = draw(renderer, scene, samples);
        assertThat(pixels[MIDDLE]).isEqualTo(0xFF8000);
        assertThat(pixels[0]).isEqualTo(VEIL);
    }

    @Test
    void theVignetteAndTheVeilDimSkyShapesGlassAndPicturesAlike() {
        Scene scene = everyKind();
        int[] clear = draw(renderer, scene, 1);
        scene.veil(0.4);
        scene.narrow(0.6, 0.1);
        int[] dimmed = draw(renderer, scene, 1);

        for (int at = 0; at < clear.length; at++) {
            double sine = Math.sin(Math.atan(
                    Math.hypot(at % SIZE + 0.5 - SIZE / 2.0, Math.floorDiv(at, SIZE) + 0.5 - SIZE / 2.0) * 2 / SIZE));
            if (Math.abs(sine - 0.6) > 0.052) {
                assertSameColour(dimmed[at], Colours.mix(sine < 0.6 ? clear[at] : 0, VEIL, 0.4));
            }
        }
    }

    @Test
    void nothingOfTheLastViewStays() {
        Scene dark = new Scene();
        int[] sky = draw(renderer, dark, 1);
        dark.veil(1);
        draw(renderer, dark, 1);
        assertThat(draw(renderer, new Scene(), 1)).isEqualTo(sky).doesNotContain(VEIL, 0);
    }

    @Test
    void whatTheLandscapeHidesIsNotFilled() {
        Shape far = new ShapeBuilder().box(0, 0, -90, 200, 200, 1).build();
        Shape near = new ShapeBuilder()
                .box(0, 0, -9, 20, 20, 1)
                .box(0, 0, -5, 20, 20, 1)
                .build();
        Scene scene = new Scene();
        scene.setWorld(new Landscape(List.of(far, near), List.of(), SceneryStyle.FULL, true), new Matrix4f());
        scene.veil(0.5);
        scene.narrow(0.5, 0.1);
        // The first frame draws the shadows too.
        draw(renderer, scene, 1);

        int query = glGenQueries();
        glBeginQuery(GL_SAMPLES_PASSED, query);
        draw(renderer, scene, 1);
        glEndQuery(GL_SAMPLES_PASSED);
        assertThat(glGetQueryObjecti(query, GL_QUERY_RESULT)).isEqualTo(SIZE * SIZE);
    }

    @Test
    void aLandscapeWithoutShadowsIsLitWhereTheLastOneHadThem() {
        Scene scene = everyKind();
        int[] shadowed = draw(renderer, scene, 1);
        scene.setWorld(new Landscape(scene.landscape().tiles(), List.of(), SceneryStyle.FULL, false), new Matrix4f());
        int[] lit = draw(renderer, scene, 1);

        assertThat(lit).isNotEqualTo(shadowed);
        for (int at = 0; at < lit.length; at++) {
            assertThat(lit[at] >> 8 & 0xFF).isGreaterThanOrEqualTo(shadowed[at] >> 8 & 0xFF);
        }
    }

    @Test
    void theShadersDrawTheSameAsGlslEs() {
        Renderer asInABrowser =
                new Renderer(new OpenGl("#version 300 es\nprecision highp float;\nprecision highp sampler2DShadow;\n"));
        Scene scene = everyKind();
        scene.narrow(0.9, 0.2);
        int[] expected = draw(renderer, scene, 1);
        int[] pixels = draw(asInABrowser, scene, 1);
        for (int at = 0; at < pixels.length; at++) {
            assertSameColour(pixels[at], expected[at]);
        }
    }

    @Test
    void aSteadyFrameMakesNoGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Scene scene = everyKind();
        long leastBytes = Long.MAX_VALUE;
        try (EyeCanvas canvas = new EyeCanvas(SIZE, SIZE, GL_SRGB8_ALPHA8, 4)) {
            for (int frame = 0; frame < 10; frame++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                renderer.prepare(scene, camera.pose());
                canvas.draw(renderer, scene, camera, image);
                leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }
        }
        // From Java 25, LWJGL itself makes some.
        assumeTrue(Runtime.version().feature() < 25);
        assertThat(leastBytes).isZero();
    }

    private static Scene everyKind() {
        Scene scene = new Scene();
        Shape ground = new ShapeBuilder()
                .colour(0x63B04B)
                .box(0, -2, 0, 40, 1, 40)
                .box(-2, 0, -6, 1, 3, 1)
                .build();
        scene.setWorld(new Landscape(List.of(ground), List.of(), SceneryStyle.FULL, true), new Matrix4f());
        scene.add(Scene.Layer.SKY, BOX, Colours.UNTINTED)
                .translate(0, 300, -900)
                .scale(200);
        scene.add(Scene.Layer.SOLID, BOX, 0xFF2040C0).translate(-2, 2, -3);
        scene.add(Scene.Layer.GLASS, BOX, 0x80C02040).translate(1, -1, -2);
        scene.add(Scene.Layer.GLASS, ORANGE, 0x80FFFFFF).translate(1, 1, -2).scale(1.5f);
        return scene;
    }

    private int[] draw(Renderer with, Scene scene, int samples) {
        int[] pixels = new int[SIZE * SIZE];
        try (EyeCanvas canvas = new EyeCanvas(SIZE, SIZE, GL_SRGB8_ALPHA8, samples)) {
            with.prepare(scene, camera.pose());
            canvas.draw(with, scene, camera, image);
        }
        glBindTexture(GL_TEXTURE_2D, image);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
        assertThat(glGetError()).isZero();
        return Arrays.stream(pixels).map(pixel -> pixel & Colours.WHITE).toArray();
    }

    private static void assertSameColour(int actual, int expected) {
        for (int shift = 0; shift < 24; shift += 8) {
            assertThat(actual >> shift & 0xFF).isCloseTo(expected >> shift & 0xFF, within(2));
        }
    }
}
