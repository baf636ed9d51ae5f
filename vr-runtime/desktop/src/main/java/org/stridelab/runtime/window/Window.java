package org.stridelab.runtime.window;

import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MAJOR;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MINOR;
import static org.lwjgl.glfw.GLFW.GLFW_FALSE;
import static org.lwjgl.glfw.GLFW.GLFW_NO_ERROR;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_CORE_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_FORWARD_COMPAT;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.GLFW_SAMPLES;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.GLFW_VISIBLE;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetMonitorPos;
import static org.lwjgl.glfw.GLFW.glfwGetMonitors;
import static org.lwjgl.glfw.GLFW.glfwGetVideoMode;
import static org.lwjgl.glfw.GLFW.glfwGetWindowPos;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwMakeContextCurrent;
import static org.lwjgl.glfw.GLFW.glfwSwapBuffers;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.opengl.GL33C.GL_MAJOR_VERSION;
import static org.lwjgl.opengl.GL33C.GL_MINOR_VERSION;
import static org.lwjgl.opengl.GL33C.GL_NO_ERROR;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glGetInteger;

import java.util.Map;
import java.util.function.Consumer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFWNativeGLX;
import org.lwjgl.glfw.GLFWNativeWGL;
import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLX;
import org.lwjgl.opengl.WGL;
import org.lwjgl.system.Platform;
import org.stridelab.protocols.session.Facts;
import org.stridelab.runtime.controls.KeyCode;
import org.stridelab.runtime.controls.WindowControls;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.graphics.Camera;
import org.stridelab.runtime.graphics.Renderer;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.scene.Scene;

/** The window on the monitor, and the OpenGL context in which everything is drawn. One is open at a time. */
public final class Window implements AutoCloseable {
    /** Runtimes ask for more than the renderer needs, and some drivers give only what is asked for. */
    private static final int[] VERSIONS = {46, 45, 43, 41, 33};

    private static final int USUAL_RATE_HZ = 60;

    private final long handle;
    private final long context;
    private final WindowOptions options;
    private final WindowInput input;
    private final Renderer renderer;
    private final Screenshots screenshots;
    private final Gamepad gamepad = new Gamepad();
    private final WindowControls controls;
    private final Camera camera = new Camera();
    private final int[] width = new int[1];
    private final int[] height = new int[1];

    private Window(long handle, WindowOptions options, Consumer<String> notices) {
        this.handle = handle;
        this.options = options;
        glfwMakeContextCurrent(handle);
        GL.createCapabilities();
        context = switch (Platform.get()) {
            case WINDOWS -> GLFWNativeWGL.glfwGetWGLContext(handle);
            case LINUX -> GLFWNativeGLX.glfwGetGLXContext(handle);
            default -> 0;
        };
        renderer = new Renderer(new OpenGl(OpenGl.GLSL_330));
        input = new WindowInput(handle);
        controls = new WindowControls(input.keys(), gamepad);
        screenshots = new Screenshots(options.screenshots(), notices);
    }

    /** On macOS, only the first thread can do this. */
    public static Window open(String title, WindowOptions options, Consumer<String> notices) {
        try {
            return new Window(create(title, options), options, notices);
        } catch (LinkageError e) {
            throw new SetupException(
                    "The graphics libraries cannot be loaded. Stridelab draws on 64-bit Windows and Linux with Intel or AMD"
                            + " processors, and on Macs with Apple's. On Linux, install libgl1. The cause: "
                            + (e.getCause() == null ? e : e.getCause()).getMessage());
        }
    }

    /** GLFW's. */
    public long handle() {
        return handle;
    }

    /** The system's own OpenGL context, on Windows and Linux. */
    public long context() {
        return context;
    }

    public WindowInput input() {
        return input;
    }

    public Gamepad gamepad() {
        return gamepad;
    }

    public Renderer renderer() {
        return renderer;
    }

    /** The one through which {@link #show} looks. */
    public Camera camera() {
        return camera;
    }

    public boolean isVisible() {
        return options.visible();
    }

    public String graphicsCard() {
        return OpenGl.graphicsCard();
    }

    /** What is stored with each trial of how it is drawn. */
    public Map<String, String> facts() {
        return Map.of(Facts.GRAPHICS, graphicsCard(), Facts.ANTIALIASING, String.valueOf(antialiasing()));
    }

    /** Ten times the context's version, such as 46. */
    public int openGlVersion() {
        return 10 * glGetInteger(GL_MAJOR_VERSION) + glGetInteger(GL_MINOR_VERSION);
    }

    /** As many samples as were asked for, or as the card has. */
    public int antialiasing() {
        return OpenGl.samples(options.antialiasing());
    }

    /** Of the monitor under the window's middle, or the usual rate where that is not known. */
    public int refreshRateHz() {
        int[] x = new int[1];
        int[] y = new int[1];
        int[] across = new int[1];
        int[] down = new int[1];
        glfwGetWindowPos(handle, x, y);
        glfwGetWindowSize(handle, across, down);
        int middleX = x[0] + across[0] / 2;
        int middleY = y[0] + down[0] / 2;
        PointerBuffer monitors = glfwGetMonitors();
        for (int index = 0; monitors != null && index < monitors.limit(); index++) {
            GLFWVidMode mode = glfwGetVideoMode(monitors.get(index));
            glfwGetMonitorPos(monitors.get(index), x, y);
            if (mode != null
                    && middleX >= x[0]
                    && middleX < x[0] + mode.width()
                    && middleY >= y[0]
                    && middleY < y[0] + mode.height()) {
                return mode.refreshRate() < 20 ? USUAL_RATE_HZ : mode.refreshRate();
            }
        }
        return USUAL_RATE_HZ;
    }

    public int width() {
        return width[0];
    }

    public int height() {
        return height[0];
    }

    /** Takes the keys and the mouse's movement since the last call, and the window's size. */
    public void poll() {
        input.poll();
        glfwGetFramebufferSize(handle, width, height);
        camera.fit(width[0], height[0]);
        if (input.keys().wasPressed(KeyCode.F12)) {
            screenshots.ask();
        }
    }

    /** Adds what its keys, its close button and its gamepad stand for. */
    public void readControls(Tracking tracking) {
        controls.read(tracking);
        tracking.signal(Tracking.Signal.CLOSE, input.wasAskedToClose());
    }

    /** Draws a prepared scene, unless the window is minimised. */
    public void show(Scene scene) {
        if (width[0] > 0 && height[0] > 0) {
            OpenGl.beginView(0, width[0], height[0]);
            renderer.draw(scene, camera);
            screenshots.takeIfAsked(width[0], height[0]);
            glfwSwapBuffers(handle);
        }
    }

    /** Takes the context back from a runtime, and drops the errors left in it, over which some runtimes fail their next call. */
    public void reclaimContext() {
        long current = Platform.get() == Platform.WINDOWS ? WGL.wglGetCurrentContext(null) : GLX.glXGetCurrentContext();
        if (current != context) {
            glfwMakeContextCurrent(handle);
        }
        int most = 16;
        while (glGetError() != GL_NO_ERROR && most > 0) {
            most--;
        }
    }

    @Override
    public void close() {
        screenshots.awaitSaved();
        Callbacks.glfwFreeCallbacks(handle);
        GL.setCapabilities(null);
        glfwDestroyWindow(handle);
        glfwTerminate();
    }

    private static long create(String title, WindowOptions options) {
        if (Platform.get() == Platform.LINUX) {
            // OpenXR runtimes take OpenGL from X11, which Wayland desktops offer too.
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
        if (!glfwInit()) {
            throw new SetupException("No window can be opened (" + lastError()
                    + "). Run Stridelab on this computer's desktop, and not" + " over SSH or as a service.");
        }
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, Platform.get() == Platform.MACOSX ? GLFW_TRUE : GLFW_FALSE);
        glfwWindowHint(GLFW_SAMPLES, options.antialiasing() > 1 && options.visible() ? options.antialiasing() : 0);
        glfwWindowHint(GLFW_VISIBLE, options.visible() ? GLFW_TRUE : GLFW_FALSE);
        for (int version : VERSIONS) {
            glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
            glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
            long handle = glfwCreateWindow(options.width(), options.height(), title, 0, 0);
            if (handle != 0) {
                return handle;
            }
        }
        String cause = lastError();
        glfwTerminate();
        throw new SetupException("Stridelab needs OpenGL 3.3 or later, which this computer does not offer (" + cause
                + "). Install the graphics card's own driver, and do not use Remote Desktop.");
    }

    private static String lastError() {
        PointerBuffer description = BufferUtils.createPointerBuffer(1);
        return glfwGetError(description) == GLFW_NO_ERROR ? "no reason was given" : description.getStringUTF8(0);
    }
}
