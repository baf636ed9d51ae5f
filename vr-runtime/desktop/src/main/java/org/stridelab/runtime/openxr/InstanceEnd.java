package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.xrDestroyInstance;

import org.lwjgl.openxr.XrInstance;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** Ends an instance, although a runtime may never return from that. OpenXR's loader allows a program one at a time. */
final class InstanceEnd {
    private static final long MAX_WAITING_MILLIS = 3000;

    private static volatile boolean unfinished;

    private InstanceEnd() {}

    /** Whether an instance could not be ended, so that no other can be made. */
    static boolean isUnfinished() {
        return unfinished;
    }

    static void run(XrInstance instance, String runtime) {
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
            ending.join(MAX_WAITING_MILLIS);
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
