package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_ERROR_FORM_FACTOR_UNAVAILABLE;
import static org.lwjgl.openxr.XR10.XR_ERROR_FORM_FACTOR_UNSUPPORTED;
import static org.lwjgl.openxr.XR10.XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY;
import static org.lwjgl.openxr.XR10.XR_MAKE_VERSION;
import static org.lwjgl.openxr.XR10.xrCreateInstance;
import static org.lwjgl.openxr.XR10.xrDestroyInstance;
import static org.lwjgl.openxr.XR10.xrEnumerateInstanceExtensionProperties;
import static org.lwjgl.openxr.XR10.xrGetInstanceProperties;
import static org.lwjgl.openxr.XR10.xrGetSystem;
import static org.lwjgl.openxr.XR10.xrGetSystemProperties;
import static org.lwjgl.openxr.XR10.xrStringToPath;
import static org.stridelab.runtime.openxr.XrFailure.check;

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
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;
import org.stridelab.runtime.graphics.SetupException;

/** The connection to the runtime, with the headset that it found. */
record Instance(XrInstance handle, String runtime, long system, String headset, boolean sensesPresence)
        implements AutoCloseable {
    private static final List<String> OPTIONAL = List.of(
            EXTUserPresence.XR_EXT_USER_PRESENCE_EXTENSION_NAME,
            FBDisplayRefreshRate.XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME);

    private static final String WITHOUT = " To work without a headset, add --desktop.";
    private static final long MAX_ENDING_MILLIS = 3000;

    private static volatile boolean unfinished;

    private static Instance findHeadset(XrInstance handle, String runtime, MemoryStack stack) {
        LongBuffer found = stack.longs(0);
        int result = xrGetSystem(
                handle,
                XrSystemGetInfo.calloc(stack).type$Default().formFactor(XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY),
                found);
        if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED) {
            throw new SetupException(runtime
                    + " is running, but finds no headset. Connect it and wake it up; on a Quest, start Link inside the headset."
                    + WITHOUT);
        }
        check(result, "xrGetSystem");
        long system = found.get(0);
        XrSystemProperties described = XrSystemProperties.calloc(stack).type$Default();
        XrSystemUserPresencePropertiesEXT presence =
                XrSystemUserPresencePropertiesEXT.calloc(stack).type$Default();
        if (handle.getCapabilities().XR_EXT_user_presence) {
            described.next(presence.address());
        }
        check(xrGetSystemProperties(handle, system, described), "xrGetSystemProperties");
        return new Instance(
                handle, runtime, system, described.systemNameString().strip(), presence.supportsUserPresence());
    }

    /** Throws a {@link SetupException} where there is no runtime or no headset. */
    static Instance open() {
        if (unfinished) {
            throw new SetupException(
                    "The OpenXR runtime does not let Stridelab connect a second time. Close Stridelab, and start it again. What was recorded is kept.");
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrInstance handle = create(stack);
            String runtime = "";
            try {
                runtime = runtimeOf(handle, stack);
                return findHeadset(handle, runtime, stack);
            } catch (RuntimeException e) {
                end(handle, runtime);
                throw e instanceof XrFailure
                        ? new SetupException("The OpenXR runtime does not work (" + e.getMessage() + "). Restart it.")
                        : e;
            }
        } catch (LinkageError e) {
            throw new SetupException("Headsets work on Windows and Linux with Intel or AMD processors only." + WITHOUT);
        }
    }

    long path(String name) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            LongBuffer path = stack.longs(0);
            check(xrStringToPath(handle, name, path), "xrStringToPath");
            return path.get(0);
        }
    }

    /** This also ends its session, and all that belongs to either. */
    @Override
    public void close() {
        end(handle, runtime);
    }

    private static String runtimeOf(XrInstance handle, MemoryStack stack) {
        XrInstanceProperties properties = XrInstanceProperties.calloc(stack).type$Default();
        check(xrGetInstanceProperties(handle, properties), "xrGetInstanceProperties");
        long version = properties.runtimeVersion();
        return properties.runtimeNameString().strip() + " " + (version >>> 48) + "." + (version >>> 32 & 0xFFFF) + "."
                + (version & 0xFFFF_FFFFL);
    }

    private static XrInstance create(MemoryStack stack) {
        List<String> offered = offeredExtensions(stack);
        if (!offered.contains(KHROpenGLEnable.XR_KHR_OPENGL_ENABLE_EXTENSION_NAME)) {
            throw new SetupException(
                    "The active OpenXR runtime does not support OpenGL, as that of Windows Mixed Reality does not."
                            + " Make SteamVR the active runtime; docs/headsets.md has the steps.");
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
            String how = Platform.get() == Platform.WINDOWS
                    ? "Start Meta Quest Link or SteamVR, and make it the active OpenXR runtime in its settings."
                    : "Start Monado or SteamVR, and make it the active OpenXR runtime, or name its manifest in XR_RUNTIME_JSON.";
            throw new SetupException("No OpenXR runtime answers (" + XrFailure.nameOf(result) + "). " + how
                    + " docs/headsets.md has the steps." + WITHOUT);
        }
    }

    /** Whether an instance could not be ended, so that no other can be made. */
    static boolean isUnfinished() {
        return unfinished;
    }

    /** A runtime may never return from this. OpenXR's loader allows a program one instance at a time. */
    private static void end(XrInstance instance, String runtime) {
        unfinished = true;
        if (Platform.get() == Platform.LINUX) {
            skipDestructorsAtExit();
            // Its library hangs as it is unloaded (SteamVR-for-Linux issue 422). That holds the dynamic linker's lock,
            // which would stop every other thread in turn.
            if (runtime.startsWith("SteamVR")) {
                return;
            }
        }
        Thread ending = new Thread(
                () -> {
                    xrDestroyInstance(instance);
                    unfinished = false;
                },
                "openxr-end");
        ending.setDaemon(true);
        ending.start();
        try {
            ending.join(MAX_ENDING_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A runtime that stays loaded hangs the exit in the same way. The C library calls the newest handler first, with the status. */
    private static void skipDestructorsAtExit() {
        long program = DynamicLinkLoader.dlopen((CharSequence) null, DynamicLinkLoader.RTLD_LAZY);
        JNI.invokePPI(DynamicLinkLoader.dlsym(program, "_exit"), 0L, DynamicLinkLoader.dlsym(program, "on_exit"));
    }
}
