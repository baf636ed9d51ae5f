package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_ERROR_GRAPHICS_DEVICE_INVALID;
import static org.lwjgl.openxr.XR10.XR_ERROR_INITIALIZATION_FAILED;
import static org.lwjgl.openxr.XR10.XR_ERROR_INSTANCE_LOST;
import static org.lwjgl.openxr.XR10.XR_ERROR_LIMIT_REACHED;
import static org.lwjgl.openxr.XR10.XR_ERROR_RUNTIME_FAILURE;
import static org.lwjgl.openxr.XR10.XR_ERROR_RUNTIME_UNAVAILABLE;
import static org.lwjgl.openxr.XR10.XR_ERROR_SESSION_LOST;
import static org.lwjgl.openxr.XR10.XR_ERROR_TIME_INVALID;
import static org.lwjgl.openxr.XR10.XR_ERROR_VALIDATION_FAILURE;

/** A call that the runtime refused. */
final class XrFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    XrFailure(int result, String call) {
        super(call + " gave " + nameOf(result));
    }

    /** Passes on a result that is no error. */
    static int check(int result, String call) {
        if (result < 0) {
            throw new XrFailure(result, call);
        }
        return result;
    }

    /** The runtime's own names need an instance, which may be what was lost. */
    static String nameOf(int result) {
        return switch (result) {
            case XR_ERROR_VALIDATION_FAILURE -> "XR_ERROR_VALIDATION_FAILURE";
            case XR_ERROR_RUNTIME_FAILURE -> "XR_ERROR_RUNTIME_FAILURE";
            case XR_ERROR_INITIALIZATION_FAILED -> "XR_ERROR_INITIALIZATION_FAILED";
            case XR_ERROR_LIMIT_REACHED -> "XR_ERROR_LIMIT_REACHED";
            case XR_ERROR_INSTANCE_LOST -> "XR_ERROR_INSTANCE_LOST";
            case XR_ERROR_TIME_INVALID -> "XR_ERROR_TIME_INVALID";
            case XR_ERROR_SESSION_LOST -> "XR_ERROR_SESSION_LOST";
            case XR_ERROR_GRAPHICS_DEVICE_INVALID -> "XR_ERROR_GRAPHICS_DEVICE_INVALID";
            case XR_ERROR_RUNTIME_UNAVAILABLE -> "XR_ERROR_RUNTIME_UNAVAILABLE";
            default -> "the OpenXR error " + result;
        };
    }
}
