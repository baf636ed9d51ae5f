package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_VERSION_MAJOR;
import static org.lwjgl.openxr.XR10.XR_VERSION_MINOR;
import static org.lwjgl.openxr.XR10.xrCreateSession;
import static org.stridelab.runtime.openxr.XrFailure.check;

import java.nio.IntBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWNativeGLX;
import org.lwjgl.glfw.GLFWNativeX11;
import org.lwjgl.opengl.GLX13;
import org.lwjgl.opengl.WGL;
import org.lwjgl.openxr.KHROpenGLEnable;
import org.lwjgl.openxr.XrGraphicsBindingOpenGLWin32KHR;
import org.lwjgl.openxr.XrGraphicsBindingOpenGLXlibKHR;
import org.lwjgl.openxr.XrGraphicsRequirementsOpenGLKHR;
import org.lwjgl.openxr.XrSession;
import org.lwjgl.openxr.XrSessionCreateInfo;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.window.Window;

/** Starts a session on a window's OpenGL context. This is all that differs between Windows and Linux. */
final class GraphicsBinding {
    private GraphicsBinding() {}

    static XrSession createSession(Instance instance, Window window) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrGraphicsRequirementsOpenGLKHR needs =
                    XrGraphicsRequirementsOpenGLKHR.calloc(stack).type$Default();
            check(
                    KHROpenGLEnable.xrGetOpenGLGraphicsRequirementsKHR(instance.handle(), instance.system(), needs),
                    "xrGetOpenGLGraphicsRequirementsKHR");
            window.reclaimContext();
            int needed = 10 * XR_VERSION_MAJOR(needs.minApiVersionSupported())
                    + XR_VERSION_MINOR(needs.minApiVersionSupported());
            if (window.openGlVersion() < needed) {
                throw new SetupException(
                        instance.runtime() + " needs OpenGL " + needed / 10.0 + ", but " + window.graphicsCard()
                                + " offers " + window.openGlVersion() / 10.0 + ". Update the graphics driver.");
            }
            XrSessionCreateInfo info = XrSessionCreateInfo.calloc(stack)
                    .type$Default()
                    .systemId(instance.system())
                    .next(Platform.get() == Platform.WINDOWS ? win32(window, stack) : xlib(window, stack));
            PointerBuffer created = stack.mallocPointer(1);
            int result = xrCreateSession(instance.handle(), info, created);
            window.reclaimContext();
            check(result, "xrCreateSession");
            return new XrSession(created.get(0), instance.handle());
        }
    }

    private static long win32(Window window, MemoryStack stack) {
        return XrGraphicsBindingOpenGLWin32KHR.calloc(stack)
                .type$Default()
                .hDC(WGL.wglGetCurrentDC())
                .hGLRC(window.context())
                .address();
    }

    private static long xlib(Window window, MemoryStack stack) {
        long display = GLFWNativeX11.glfwGetX11Display();
        PointerBuffer config = stack.callocPointer(1);
        GLFWNativeGLX.glfwGetGLXFBConfig(window.handle(), config);
        IntBuffer visual = stack.ints(0);
        GLX13.glXGetFBConfigAttrib(display, config.get(0), GLX13.GLX_VISUAL_ID, visual);
        return XrGraphicsBindingOpenGLXlibKHR.calloc(stack)
                .type$Default()
                .xDisplay(display)
                .visualid(visual.get(0))
                .glxFBConfig(config.get(0))
                .glxDrawable(GLFWNativeGLX.glfwGetGLXWindow(window.handle()))
                .glxContext(window.context())
                .address();
    }
}
