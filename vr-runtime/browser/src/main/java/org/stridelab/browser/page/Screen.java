package org.stridelab.browser.page;

import java.util.Map;
import java.util.TreeMap;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.browser.gl.WebGl;
import org.stridelab.protocols.session.Facts;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.Renderer;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Scene;
import org.teavm.jso.JSBody;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.webgl.WebGL2RenderingContext;
import org.teavm.jso.webgl.WebGLFramebuffer;

/** The page's canvas, and the context in which everything is drawn. A context that the browser takes away is built up again. */
public final class Screen {
    private final HTMLCanvasElement canvas;
    private final WebGL2RenderingContext gl;
    private final Camera camera = new Camera();
    private WebGl gpu;
    private Renderer renderer;
    private boolean lost;

    /** Throws a {@link SetupException} where the browser cannot draw. */
    public Screen(Page page, boolean forHeadset) {
        canvas = page.canvas();
        WebGL2RenderingContext context = contextOf(canvas, forHeadset);
        if (context == null) {
            throw new SetupException(
                    "This browser offers no WebGL 2. Switch on its graphics acceleration, or use another:"
                            + " Meta Quest Browser, Chrome, Edge, Firefox and Safari all have it.");
        }
        gl = context;
        gpu = new WebGl(gl);
        renderer = new Renderer(gpu);
        canvas.addEventListener("webglcontextlost", event -> {
            // Else the browser never gives it back.
            event.preventDefault();
            lost = true;
        });
        canvas.addEventListener("webglcontextrestored", event -> {
            gpu = new WebGl(gl);
            renderer = new Renderer(gpu);
            lost = false;
        });
    }

    public WebGL2RenderingContext context() {
        return gl;
    }

    public Renderer renderer() {
        return renderer;
    }

    /** The one through which {@link #show} looks. */
    public Camera camera() {
        return camera;
    }

    /** While it is, nothing can be drawn. */
    public boolean isLost() {
        return lost;
    }

    public Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>(UserAgent.facts());
        facts.put(Facts.GRAPHICS, graphicsCard(gl));
        facts.put(Facts.EYE_PIXELS, canvas.getWidth() + "x" + canvas.getHeight());
        facts.put(Facts.ANTIALIASING, String.valueOf(Math.max(1, samples(gl))));
        return facts;
    }

    /** Gives the canvas and the camera the size that the page has for them. */
    public void fit() {
        resize(canvas);
        camera.fit(canvas.getWidth(), canvas.getHeight());
    }

    /** Draws a scene on the canvas, unless nobody would see it. */
    public void show(Scene scene) {
        if (!lost && isSeen(canvas)) {
            begin(scene, camera.pose(), null);
            gl.viewport(0, 0, canvas.getWidth(), canvas.getHeight());
            renderer.draw(scene, camera);
        }
    }

    /** Prepares a scene for views in a headset's framebuffer, or for null on the canvas. */
    public void begin(Scene scene, Matrix4fc head, @Nullable WebGLFramebuffer target) {
        renderer.prepare(scene, head);
        gpu.beginViews(target);
    }

    @JSBody(
            params = {"canvas", "xr"},
            script =
                    "return canvas.getContext('webgl2', {alpha: false, xrCompatible: xr, powerPreference: 'high-performance'});")
    private static native @Nullable WebGL2RenderingContext contextOf(HTMLCanvasElement canvas, boolean xr);

    /** More than two pixels to a point cost much, and show little. */
    @JSBody(params = "canvas", script = """
            var scale = Math.min(2, devicePixelRatio);
            var width = Math.round(canvas.clientWidth * scale), height = Math.round(canvas.clientHeight * scale);
            if (width > 0 && height > 0 && (canvas.width !== width || canvas.height !== height)) {
                canvas.width = width;
                canvas.height = height;
            }""")
    private static native void resize(HTMLCanvasElement canvas);

    @JSBody(params = "canvas", script = "return !canvas.hidden && !document.hidden;")
    private static native boolean isSeen(HTMLCanvasElement canvas);

    @JSBody(params = "gl", script = """
            var info = gl.getExtension('WEBGL_debug_renderer_info');
            return String(gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER) || 'unknown').slice(0, 160);""")
    private static native String graphicsCard(WebGL2RenderingContext gl);

    /** Of the framebuffer that was drawn into last. */
    @JSBody(params = "gl", script = "return gl.getParameter(gl.SAMPLES) | 0;")
    private static native int samples(WebGL2RenderingContext gl);
}
