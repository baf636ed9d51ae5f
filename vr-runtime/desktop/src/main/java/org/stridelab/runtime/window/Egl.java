package org.stridelab.runtime.window;

import static org.lwjgl.egl.EGL15.EGL_CONTEXT_MAJOR_VERSION;
import static org.lwjgl.egl.EGL15.EGL_CONTEXT_MINOR_VERSION;
import static org.lwjgl.egl.EGL15.EGL_NONE;
import static org.lwjgl.egl.EGL15.EGL_NO_CONTEXT;
import static org.lwjgl.egl.EGL15.EGL_NO_SURFACE;
import static org.lwjgl.egl.EGL15.EGL_OPENGL_API;
import static org.lwjgl.egl.EGL15.EGL_OPENGL_BIT;
import static org.lwjgl.egl.EGL15.EGL_PBUFFER_BIT;
import static org.lwjgl.egl.EGL15.EGL_RENDERABLE_TYPE;
import static org.lwjgl.egl.EGL15.EGL_SURFACE_TYPE;
import static org.lwjgl.egl.EGL15.eglBindAPI;
import static org.lwjgl.egl.EGL15.eglChooseConfig;
import static org.lwjgl.egl.EGL15.eglCreateContext;
import static org.lwjgl.egl.EGL15.eglInitialize;
import static org.lwjgl.egl.EGL15.eglMakeCurrent;
import static org.lwjgl.egl.EGL15.eglTerminate;

import java.nio.IntBuffer;
import java.util.Optional;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EXTDeviceEnumeration;
import org.lwjgl.egl.EXTPlatformBase;
import org.lwjgl.egl.EXTPlatformDevice;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryStack;

/** This thread's OpenGL context on a computer with no display. */
final class Egl implements AutoCloseable {
    private final long display;

    private Egl(long display) {
        this.display = display;
    }

    /** On the first device that has OpenGL 3.3. Drivers list cards before drawing in software. */
    static Optional<Egl> open() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer devices = stack.callocPointer(16);
            IntBuffer count = stack.ints(0);
            if (EGL.getCapabilities().eglQueryDevicesEXT != 0) {
                EXTDeviceEnumeration.eglQueryDevicesEXT(devices, count);
            }
            for (int index = 0; index < count.get(0); index++) {
                long display = EXTPlatformBase.eglGetPlatformDisplayEXT(
                        EXTPlatformDevice.EGL_PLATFORM_DEVICE_EXT, devices.get(index), (IntBuffer) null);
                if (display != 0 && eglInitialize(display, stack.ints(0), stack.ints(0))) {
                    if (makeContext(display, stack)) {
                        GL.createCapabilities();
                        return Optional.of(new Egl(display));
                    }
                    eglTerminate(display);
                }
            }
            return Optional.empty();
        } catch (LinkageError | IllegalStateException noEgl) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        GL.setCapabilities(null);
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(display);
    }

    private static boolean makeContext(long display, MemoryStack stack) {
        PointerBuffer config = stack.callocPointer(1);
        IntBuffer kind = stack.ints(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE);
        if (!eglBindAPI(EGL_OPENGL_API)
                || !eglChooseConfig(display, kind, config, stack.ints(0))
                || config.get(0) == 0) {
            return false;
        }
        IntBuffer version = stack.ints(EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE);
        long context = eglCreateContext(display, config.get(0), EGL_NO_CONTEXT, version);
        return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    }
}
