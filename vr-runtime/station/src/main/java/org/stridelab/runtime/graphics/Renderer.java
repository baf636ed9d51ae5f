package org.stridelab.runtime.graphics;

import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_LEQUAL;
import static org.lwjgl.opengl.GL33C.GL_ONE;
import static org.lwjgl.opengl.GL33C.GL_ONE_MINUS_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_SCISSOR_TEST;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLE_STRIP;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBlendFunc;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glDepthFunc;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glViewport;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;

/** Draws scenes. Once a scene's shapes and pictures have been seen, that makes no garbage. */
public final class Renderer {
    /** Where the haze becomes complete. */
    private static final float SIGHT_M = 520;

    private static final Vector3fc HAZE =
            new Vector3f(Colours.HAZE >> 16, Colours.HAZE >> 8 & 0xFF, Colours.HAZE & 0xFF).div(255);

    private final Shader shapeShader = new Shader("shape", "shape");
    private final Shader pictureShader = new Shader("picture", "picture");
    private final Shader skyShader = new Shader("backdrop", "sky");
    private final Shader veilShader = new Shader("backdrop", "veil");
    private final Shader vignetteShader = new Shader("backdrop", "vignette");
    private final Shadows shadows = new Shadows();
    private final Placements placements = new Placements();
    private final Pictures pictures = new Pictures();
    private final Map<Shape, Mesh> meshes = new HashMap<>();
    private final int withoutCorners = glGenVertexArrays();
    private final Matrix4f eyeToWorld = new Matrix4f();
    private final Matrix4f worldToClip = new Matrix4f();
    private final Matrix4f scratch = new Matrix4f();
    private final Vector3f gaze = new Vector3f();
    private final Vector3f eye = new Vector3f();
    private LandscapeMesh landscape = new LandscapeMesh(Landscape.NONE);
    private int drawCalls;

    Renderer() {
        shapeShader
                .use()
                .setWhole("shadows", Shadows.TEXTURE_UNIT)
                .set("shadowFadeM", Shadows.FADE_FROM_M, Shadows.FADE_TO_M)
                .set("sun", Shadows.SUN)
                .set("haze", HAZE)
                .set("sightM", SIGHT_M);
        skyShader.use().set("sun", Shadows.SUN).set("haze", HAZE);
    }

    /** Comes once in each frame, before its views are drawn. The head is in tracking space. */
    public void prepare(Scene scene, Matrix4fc head) {
        if (!landscape.shows(scene.landscape())) {
            landscape.delete();
            landscape = new LandscapeMesh(scene.landscape());
        }
        placements.upload(scene);
        scene.rig()
                .transformDirection(head.transformDirection(gaze.set(0, 0, -1)))
                .normalize();
        beginOpaque();
        shadows.follow(landscape, scene.rig().transformPosition(head.getTranslation(eye)));
    }

    /** Fills a framebuffer with a view. */
    public void draw(Scene scene, Camera camera, int framebuffer, int width, int height) {
        drawCalls = 0;
        scene.rig().mul(camera.pose(), eyeToWorld).getTranslation(eye);
        camera.projection().mul(eyeToWorld.invertAffine(scratch), worldToClip);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, width, height);
        beginOpaque();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        shadows.bind();
        pictureShader.use().set("worldToClip", worldToClip);
        shapeShader
                .use()
                .set("worldToClip", worldToClip)
                .set("worldToShadow", shadows.worldToShadow())
                .set("eye", eye)
                .setWhole("inSky", 0);
        landscape.bind();
        placements.startAt(Placements.UNMOVED);
        landscape.draw(worldToClip, eye, SIGHT_M);
        drawCalls++;
        drawLayer(scene, Scene.Layer.SOLID);
        drawLayer(scene, Scene.Layer.SKY);

        glDepthMask(false);
        camera.projection().invert(scratch);
        skyShader
                .use()
                .set("clipToDirection", eyeToWorld.setTranslation(0, 0, 0).mul(scratch));
        drawBackdrop();
        glEnable(GL_BLEND);
        drawLayer(scene, Scene.Layer.GLASS);

        glDepthMask(true);
        glClear(GL_DEPTH_BUFFER_BIT);
        if (scene.aperture() < 1) {
            // The sky's matrix is still in place.
            vignetteShader
                    .use()
                    .set("clipToDirection", eyeToWorld)
                    .set("gaze", gaze)
                    .set(
                            "edge",
                            scene.aperture() - scene.feathering() / 2,
                            scene.aperture() + scene.feathering() / 2 + 1e-3f);
            drawBackdrop();
        }
        if (scene.darkness() > 0) {
            veilShader.use().set("darkness", scene.darkness());
            drawBackdrop();
        }
        drawLayer(scene, Scene.Layer.FRONT);
    }

    /** Of the last view. */
    public int drawCalls() {
        return drawCalls;
    }

    /** A runtime shares the context and may leave any state behind, so none is taken for granted. */
    private static void beginOpaque() {
        glDisable(GL_FRAMEBUFFER_SRGB);
        glDisable(GL_SCISSOR_TEST);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glDepthFunc(GL_LEQUAL);
        glDepthMask(true);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    private void drawBackdrop() {
        glBindVertexArray(withoutCorners);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        drawCalls++;
    }

    private void drawLayer(Scene scene, Scene.Layer layer) {
        int first = 0;
        while (first < scene.itemCount()) {
            Scene.Item item = scene.item(first);
            int end = first + 1;
            while (end < scene.itemCount() && areAlike(item, scene.item(end))) {
                end++;
            }
            if (item.layer() == layer) {
                drawAlike(item, first, end - first);
            }
            first = end;
        }
    }

    private static boolean areAlike(Scene.Item one, Scene.Item other) {
        return one.layer() == other.layer()
                && Objects.equals(one.shape(), other.shape())
                && Objects.equals(one.picture(), other.picture());
    }

    private void drawAlike(Scene.Item item, int first, int count) {
        Shape shape = item.shape();
        Picture picture = item.picture();
        if (shape != null) {
            shapeShader.use().setWhole("inSky", item.layer() == Scene.Layer.SKY ? 1 : 0);
            meshes.computeIfAbsent(shape, unseen -> new Mesh(List.of(unseen))).bind();
            placements.startAt(first);
            glDepthMask(item.layer() != Scene.Layer.GLASS);
            glDrawArraysInstanced(GL_TRIANGLES, 0, shape.cornerCount(), count);

        } else if (picture != null) {
            pictureShader.use().set("sizeM", picture.widthM(), picture.heightM());
            pictures.bind(picture);
            glBindVertexArray(withoutCorners);
            placements.startAt(first);
            // Pictures have clear corners, and lie on one another in the order of adding.
            glDepthMask(false);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        }
        drawCalls++;
    }
}
