package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_ACTION_TYPE_BOOLEAN_INPUT;
import static org.lwjgl.openxr.XR10.XR_ACTION_TYPE_FLOAT_INPUT;
import static org.lwjgl.openxr.XR10.XR_ACTION_TYPE_POSE_INPUT;
import static org.lwjgl.openxr.XR10.XR_ACTION_TYPE_VECTOR2F_INPUT;
import static org.lwjgl.openxr.XR10.XR_ACTION_TYPE_VIBRATION_OUTPUT;
import static org.lwjgl.openxr.XR10.xrCreateAction;
import static org.stridelab.runtime.openxr.XrFailure.check;

import java.util.Locale;
import org.lwjgl.PointerBuffer;
import org.lwjgl.openxr.XrAction;
import org.lwjgl.openxr.XrActionCreateInfo;
import org.lwjgl.openxr.XrActionSet;
import org.lwjgl.system.MemoryStack;

/** What a hand can do. Each exists for both hands. */
enum Action {
    GRIP_POSE(XR_ACTION_TYPE_POSE_INPUT, "Hand"),
    AIM_POSE(XR_ACTION_TYPE_POSE_INPUT, "Pointer"),
    TRIGGER(XR_ACTION_TYPE_FLOAT_INPUT, "Move and select"),
    SQUEEZE(XR_ACTION_TYPE_FLOAT_INPUT, "Grab"),
    SQUEEZE_FORCE(XR_ACTION_TYPE_FLOAT_INPUT, "Grab by force"),
    STICK(XR_ACTION_TYPE_VECTOR2F_INPUT, "Stick"),
    STICK_CLICK(XR_ACTION_TYPE_BOOLEAN_INPUT, "Press the stick"),
    /** A on the right, X on the left. */
    LOWER_BUTTON(XR_ACTION_TYPE_BOOLEAN_INPUT, "Jump (right hand)"),
    /** B on the right, Y on the left. */
    UPPER_BUTTON(XR_ACTION_TYPE_BOOLEAN_INPUT, "Back to the last checkpoint"),
    PAUSE(XR_ACTION_TYPE_BOOLEAN_INPUT, "Pause"),
    PULSE(XR_ACTION_TYPE_VIBRATION_OUTPUT, "Vibration");

    private final int type;
    private final String title;

    Action(int type, String title) {
        this.type = type;
        this.title = title;
    }

    XrAction create(XrActionSet set, long leftHand, long rightHand) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrActionCreateInfo info = XrActionCreateInfo.calloc(stack)
                    .type$Default()
                    .actionType(type)
                    .actionName(stack.UTF8(name().toLowerCase(Locale.ROOT)))
                    .localizedActionName(stack.UTF8(title))
                    .countSubactionPaths(2)
                    .subactionPaths(stack.longs(leftHand, rightHand));
            PointerBuffer created = stack.mallocPointer(1);
            check(xrCreateAction(set, info, created), "xrCreateAction");
            return new XrAction(created.get(0), set);
        }
    }
}
