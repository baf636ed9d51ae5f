package org.stridelab.runtime.graphics;

import static org.stridelab.runtime.scene.ShapeBuilder.point;

import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.protocols.world.SceneryStyle;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/**
 * Draws scenes. Once a scene's shapes and pictures have been seen, that makes no garbage. A headset has so many pixels that
 * each pass over them counts, so a view is one pass: the sky fills only what is left, and nothing is cleared on the way.
 */
public final class Renderer {
    /** The placement that neither moves nor tints. Those of a scene's items follow it. */
    static final int UNMOVED = 0;

    /** Where the haze becomes complete. */
    private static final float SIGHT_M = 520;

    /** The front layer has the depths below this to itself, which puts it before the world. */
    private static final float FRONT_DEPTHS = 1f / 32;

    private static final Matrix4fc IDENTITY = new Matrix4f();
    private static final Vector3fc HAZE =
            new Vector3f(Colours.HAZE >> 16, Colours.HAZE >> 8 & 0xFF, Colours.HAZE & 0xFF).div(255);

    private record Shaders(Shader shape, Shader picture, Shader sky) {}

    private final Gpu gpu;
    private final Shaders plain;
    private final Shaders dimming;
    private final Shadows shadows;
    private final Gpu.Mesh square;
    private final Uploads<Shape, Gpu.Mesh> meshes;
    private final Uploads<Picture, Gpu.Texture> textures;
    private final Matrix4f eyeToWorld = new Matrix4f();
    private final Matrix4f worldToClip = new Matrix4f();
    private final Matrix4f clipToDirection = new Matrix4f();
    private final Matrix4f scratch = new Matrix4f();
    private final Vector3f gaze = new Vector3f();
    private final Vector3f eye = new Vector3f();

    private float[] placements = new float[512 * Gpu.PLACEMENT_FLOATS];
    private LandscapeMesh landscape;
    private Shaders shaders;
    private int drawCalls;

    public Renderer(Gpu gpu) {
        this.gpu = gpu;
        plain = compile(gpu, false);
        dimming = compile(gpu, true);
        shaders = plain;
        shadows = new Shadows(gpu);
        square = gpu.mesh(new ShapeBuilder()
                .quad(point(-1, -1, 0), point(1, -1, 0), point(1, 1, 0), point(-1, 1, 0))
                .build()
                .corners());
        meshes = new Uploads<>(
                shape -> shape.cornerCount() * Shape.CORNER_BYTES,
                shape -> gpu.mesh(shape.corners()),
                Gpu.Mesh::delete);
        textures = new Uploads<>(picture -> 4 * picture.columns() * picture.rows(), gpu::texture, Gpu.Texture::delete);
        landscape = new LandscapeMesh(gpu, Landscape.NONE);
    }

    /** Comes once in each frame, before its views are begun. The head is in tracking space. */
    public void prepare(Scene scene, Matrix4fc head) {
        if (!landscape.shows(scene.landscape())) {
            landscape.delete();
            landscape = new LandscapeMesh(gpu, scene.landscape());
        }
        int count = scene.itemCount() + 1;
        if (placements.length < count * Gpu.PLACEMENT_FLOATS) {
            placements = new float[2 * count * Gpu.PLACEMENT_FLOATS];
        }
        place(UNMOVED, IDENTITY, Colours.UNTINTED);
        for (int index = 0; index < scene.itemCount(); index++) {
            place(index + 1, scene.item(index).place(), scene.item(index).tint());
        }
        gpu.setPlacements(placements, count);
        scene.rig()
                .transformDirection(head.transformDirection(gaze.set(0, 0, -1)))
                .normalize();
        scene.rig().transformPosition(head.getTranslation(eye));
        landscape.sortFrom(eye);
        if (scene.landscape().hasShadows()) {
            shadows.follow(landscape, eye);
        }
    }

    /** Fills the viewport, whose depths the display has cleared. Its colours need no clearing. */
    public void draw(Scene scene, Camera camera) {
        scene.rig().mul(camera.pose(), eyeToWorld).getTranslation(eye);
        camera.projection().mul(eyeToWorld.invertAffine(scratch), worldToClip);
        eyeToWorld.setTranslation(0, 0, 0).mul(camera.projection().invert(scratch), clipToDirection);
        drawCalls = 0;

        gpu.setDepthRange(FRONT_DEPTHS, 1);
        choose(scene.aperture() < 1 || scene.darkness() > 0 ? dimming : plain, scene);
        // From near to far, so that the card does not shade what is hidden.
        drawLayer(scene, Scene.Layer.SOLID);
        useForShapes(Scene.Layer.SOLID);
        drawCalls += landscape.draw(worldToClip, eye, SIGHT_M);
        SceneryStyle style = scene.landscape().style();
        if (style == SceneryStyle.FULL) {
            drawLayer(scene, Scene.Layer.SKY);
        }
        gpu.setMode(false, false);
        shaders.sky.use().set("clipToDirection", clipToDirection).set("daylight", style == SceneryStyle.DARK ? 0 : 1);
        square.draw(UNMOVED, 1);
        drawCalls++;
        drawLayer(scene, Scene.Layer.GLASS);

        gpu.setDepthRange(0, FRONT_DEPTHS);
        choose(plain, scene);
        drawLayer(scene, Scene.Layer.FRONT);
    }

    /** Of the last view. */
    public int drawCalls() {
        return drawCalls;
    }

    private static Shaders compile(Gpu gpu, boolean dims) {
        return new Shaders(
                new Shader(gpu, "shape", dims)
                        .use()
                        .set("shadowFadeFromM", Shadows.FADE_FROM_M)
                        .set("shadowTexel", 1f / Shadows.PIXELS)
                        .set("sun", Shadows.SUN)
                        .set("haze", HAZE)
                        .set("sightM", SIGHT_M),
                new Shader(gpu, "picture", dims),
                new Shader(gpu, "sky", dims).use().set("sun", Shadows.SUN).set("haze", HAZE));
    }

    private void choose(Shaders chosen, Scene scene) {
        shaders = chosen;
        aim(chosen.sky, scene);
        aim(chosen.picture, scene);
        aim(chosen.shape, scene)
                .set("worldToShadow", shadows.worldToShadow())
                .set("shadowFadeToM", scene.landscape().hasShadows() ? Shadows.FADE_TO_M : 0);
    }

    private Shader aim(Shader shader, Scene scene) {
        float darkFrom = scene.aperture() - scene.feathering() / 2;
        float darkAt = scene.aperture() < 1 ? darkFrom + scene.feathering() + 1e-3f : 0;
        return shader.use()
                .set("worldToClip", worldToClip)
                .set("eye", eye)
                .set("gaze", gaze)
                .set("dimming", darkFrom, darkAt, scene.darkness());
    }

    private void useForShapes(Scene.Layer layer) {
        gpu.setMode(layer == Scene.Layer.GLASS || layer == Scene.Layer.FRONT, layer != Scene.Layer.GLASS);
        shaders.shape.use().set("inSky", layer == Scene.Layer.SKY ? 1 : 0);
        shadows.bind();
    }

    private void place(int index, Matrix4fc place, int tint) {
        int at = index * Gpu.PLACEMENT_FLOATS;
        place.get(placements, at);
        placements[at + 16] = (tint >> 16 & 0xFF) / 255f;
        placements[at + 17] = (tint >> 8 & 0xFF) / 255f;
        placements[at + 18] = (tint & 0xFF) / 255f;
        placements[at + 19] = (tint >>> 24) / 255f;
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
                drawAlike(item, first + 1, end - first);
            }
            first = end;
        }
    }

    private static boolean areAlike(Scene.Item one, Scene.Item other) {
        return one.layer() == other.layer()
                && Objects.equals(one.shape(), other.shape())
                && Objects.equals(one.picture(), other.picture());
    }

    private void drawAlike(Scene.Item item, int firstPlacement, int count) {
        Shape shape = item.shape();
        Picture picture = item.picture();
        if (shape != null) {
            useForShapes(item.layer());
            meshes.of(shape).draw(firstPlacement, count);
        } else if (picture != null) {
            // Pictures have clear corners, and lie on one another in the order of adding.
            gpu.setMode(true, false);
            shaders.picture.use().set("sizeM", picture.widthM(), picture.heightM(), 0);
            textures.of(picture).bind();
            square.draw(firstPlacement, count);
        }
        drawCalls++;
    }
}
