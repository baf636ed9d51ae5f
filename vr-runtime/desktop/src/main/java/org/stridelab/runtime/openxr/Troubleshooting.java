package org.stridelab.runtime.openxr;

import org.lwjgl.system.Platform;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.window.Window;

/** What to do about each way in which a headset cannot be reached. */
final class Troubleshooting {
    private static final String WITHOUT = " To work without a headset, add --desktop.";

    private Troubleshooting() {}

    static SetupException noLoader() {
        return new SetupException("Headsets work on Windows and Linux with Intel or AMD processors only." + WITHOUT);
    }

    static SetupException noRuntime(int result) {
        String how = Platform.get() == Platform.WINDOWS
                ? "Start Meta Quest Link or SteamVR, and make it the active OpenXR runtime in its settings."
                : "Start Monado or SteamVR, and make it the active OpenXR runtime, or name its manifest in XR_RUNTIME_JSON.";
        return new SetupException("No OpenXR runtime answers (" + XrFailure.nameOf(result) + "). " + how
                + " docs/headsets.md has the steps." + WITHOUT);
    }

    static SetupException stuck() {
        return new SetupException(
                "The OpenXR runtime does not let Stridelab connect a second time. Close Stridelab, and start it again. What was recorded is kept.");
    }

    static SetupException noOpenGl() {
        return new SetupException(
                "The active OpenXR runtime does not support OpenGL, as that of Windows Mixed Reality does not."
                        + " Make SteamVR the active runtime; docs/headsets.md has the steps.");
    }

    static SetupException noHeadset(String runtime) {
        return new SetupException(runtime
                + " is running, but finds no headset. Connect it and wake it up; on a Quest, start Link inside the headset."
                + WITHOUT);
    }

    static SetupException oldOpenGl(String runtime, int needed, Window window) {
        return new SetupException(runtime + " needs OpenGL " + needed / 10.0 + ", but " + window.graphicsCard()
                + " offers " + window.openGlVersion() / 10.0 + ". Update the graphics driver.");
    }

    static SetupException refusedGraphics(XrFailure failure, Window window) {
        return new SetupException(
                "The OpenXR runtime would not start with " + window.graphicsCard() + " (" + failure.getMessage()
                        + "). Close other VR programs. On a computer with two graphics cards, make Java use the one that drives the headset.");
    }
}
