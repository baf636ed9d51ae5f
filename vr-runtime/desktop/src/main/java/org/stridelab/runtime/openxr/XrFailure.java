package org.stridelab.runtime.openxr;

import java.lang.reflect.Field;
import org.lwjgl.openxr.XR10;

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
        for (Field field : XR10.class.getFields()) {
            try {
                if (field.getName().startsWith("XR_ERROR_") && field.getInt(null) == result) {
                    return field.getName();
                }
            } catch (IllegalAccessException e) {
                throw new AssertionError("The field is public", e);
            }
        }
        return "the OpenXR error " + result;
    }
}
