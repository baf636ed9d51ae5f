package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_ERROR_FORM_FACTOR_UNAVAILABLE;
import static org.lwjgl.openxr.XR10.XR_ERROR_FORM_FACTOR_UNSUPPORTED;
import static org.lwjgl.openxr.XR10.XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY;
import static org.lwjgl.openxr.XR10.XR_MAKE_VERSION;
import static org.lwjgl.openxr.XR10.xrCreateInstance;
import static org.lwjgl.openxr.XR10.xrEnumerateInstanceExtensionProperties;
import static org.lwjgl.openxr.XR10.xrGetInstanceProperties;
import static org.lwjgl.openxr.XR10.xrGetSystem;
import static org.lwjgl.openxr.XR10.xrGetSystemProperties;
import static org.lwjgl.openxr.XR10.xrStringToPath;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.openxr.EXTUserPresence;
import org.lwjgl.openxr.FBDisplayRefreshRate;
import org.lwjgl.openxr.KHROpenGLEnable;
import org.lwjgl.openxr.XrExtensionProperties;
import org.lwjgl.openxr.XrInstance;
import org.lwjgl.openxr.XrInstanceCreateInfo;
import org.lwjgl.openxr.XrInstanceProperties;
import org.lwjgl.openxr.XrSystemGetInfo;
import org.lwjgl.openxr.XrSystemProperties;
import org.lwjgl.openxr.XrSystemUserPresencePropertiesEXT;
import org.lwjgl.system.MemoryStack;
import org.stridelab.runtime.graphics.SetupException;

/** The connection to the runtime, with the headset that it found. */
final class Instance implements AutoCloseable {
    private static final List<String> OPTIONAL = List.of(
            EXTUserPresence.XR_EXT_USER_PRESENCE_EXTENSION_NAME,
            FBDisplayRefreshRate.XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME);

    private final XrInstance handle;
    private final String runtime;
    private final String headset;
    private final long system;
    private final boolean sensesPresence;

    private Instance(XrInstance handle, String runtime, MemoryStack stack) {
        this.handle = handle;
        this.runtime = runtime;
        LongBuffer found = stack.longs(0);
        int result = xrGetSystem(
                handle,
                XrSystemGetInfo.calloc(stack).type$Default().formFactor(XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY),
                found);
        if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED) {
            throw Troubleshooting.noHeadset(runtime);
        }
        XrFailure.check(result, "xrGetSystem");
        system = found.get(0);
        XrSystemProperties described = XrSystemProperties.calloc(stack).type$Default();
        XrSystemUserPresencePropertiesEXT presence =
                XrSystemUserPresencePropertiesEXT.calloc(stack).type$Default();
        if (handle.getCapabilities().XR_EXT_user_presence) {
            described.next(presence.address());
        }
        XrFailure.check(xrGetSystemProperties(handle, system, described), "xrGetSystemProperties");
        headset = described.systemNameString().strip();
        sensesPresence = presence.supportsUserPresence();
    }

    /** Throws a {@link SetupException} where there is no runtime or no headset. */
    static Instance open() {
        if (InstanceEnd.isUnfinished()) {
            throw Troubleshooting.stuck();
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrInstance handle = create(stack);
            String runtime = "";
            try {
                runtime = runtimeOf(handle, stack);
                return new Instance(handle, runtime, stack);
            } catch (RuntimeException e) {
                InstanceEnd.run(handle, runtime);
                throw e instanceof XrFailure
                        ? new SetupException("The OpenXR runtime does not work (" + e.getMessage() + "). Restart it.")
                        : e;
            }
        } catch (LinkageError e) {
            throw Troubleshooting.noLoader();
        }
    }

    XrInstance handle() {
        return handle;
    }

    long system() {
        return system;
    }

    String runtime() {
        return runtime;
    }

    String headset() {
        return headset;
    }

    boolean sensesPresence() {
        return sensesPresence;
    }

    long path(String name) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            LongBuffer path = stack.longs(0);
            XrFailure.check(xrStringToPath(handle, name, path), "xrStringToPath");
            return path.get(0);
        }
    }

    /** This also ends its session, and all that belongs to either. */
    @Override
    public void close() {
        InstanceEnd.run(handle, runtime);
    }

    private static String runtimeOf(XrInstance handle, MemoryStack stack) {
        XrInstanceProperties properties = XrInstanceProperties.calloc(stack).type$Default();
        XrFailure.check(xrGetInstanceProperties(handle, properties), "xrGetInstanceProperties");
        long version = properties.runtimeVersion();
        return properties.runtimeNameString().strip() + " " + (version >>> 48) + "." + (version >>> 32 & 0xFFFF) + "."
                + (version & 0xFFFF_FFFFL);
    }

    private static XrInstance create(MemoryStack stack) {
        List<String> offered = offeredExtensions(stack);
        if (!offered.contains(KHROpenGLEnable.XR_KHR_OPENGL_ENABLE_EXTENSION_NAME)) {
            throw Troubleshooting.noOpenGl();
        }
        PointerBuffer wanted = stack.mallocPointer(1 + OPTIONAL.size())
                .put(stack.UTF8(KHROpenGLEnable.XR_KHR_OPENGL_ENABLE_EXTENSION_NAME));
        OPTIONAL.stream().filter(offered::contains).forEach(name -> wanted.put(stack.UTF8(name)));
        XrInstanceCreateInfo info =
                XrInstanceCreateInfo.calloc(stack).type$Default().enabledExtensionNames(wanted.flip());
        info.applicationInfo().applicationName(stack.UTF8("Stridelab")).apiVersion(XR_MAKE_VERSION(1, 0, 34));
        PointerBuffer created = stack.mallocPointer(1);
        requireRuntime(xrCreateInstance(info, created));
        return new XrInstance(created.get(0), info);
    }

    private static List<String> offeredExtensions(MemoryStack stack) {
        IntBuffer count = stack.ints(0);
        requireRuntime(xrEnumerateInstanceExtensionProperties((ByteBuffer) null, count, null));
        XrExtensionProperties.Buffer offered = XrExtensionProperties.create(count.get(0));
        offered.forEach(XrExtensionProperties::type$Default);
        requireRuntime(xrEnumerateInstanceExtensionProperties((ByteBuffer) null, count, offered));
        return offered.stream().map(XrExtensionProperties::extensionNameString).toList();
    }

    private static void requireRuntime(int result) {
        if (result < 0) {
            throw Troubleshooting.noRuntime(result);
        }
    }
}
