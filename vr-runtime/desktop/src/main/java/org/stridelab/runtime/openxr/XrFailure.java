package org.stridelab.runtime.openxr;

import org.lwjgl.openxr.XR10;
import org.lwjgl.system.APIUtil;

/** A call that the runtime refused. */
final class XrFailure extends RuntimeException {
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
        return APIUtil.apiClassTokens((field, value) -> field.getName().startsWith("XR_ERROR_"), null, XR10.class)
                .getOrDefault(result, "the OpenXR error " + result);
    }
}
