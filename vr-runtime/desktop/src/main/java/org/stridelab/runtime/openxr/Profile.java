package org.stridelab.runtime.openxr;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.runtime.display.Controllers;

/** A kind of controller, and which of its parts does what. */
record Profile(String path, String name, Controllers kind, List<Binding> bindings) {
    record Binding(Action action, String path) {}

    static final List<Profile> ALL = List.of(
            // SteamVR keeps the menu button for its dashboard, so Y pauses too.
            of(
                    "oculus/touch_controller",
                    "Touch",
                    Controllers.TOUCH,
                    both(Action.TRIGGER, "trigger/value"),
                    both(Action.SQUEEZE, "squeeze/value"),
                    both(Action.STICK, "thumbstick"),
                    both(Action.STICK_CLICK, "thumbstick/click"),
                    right(Action.LOWER_BUTTON, "a/click"),
                    right(Action.UPPER_BUTTON, "b/click"),
                    left(Action.LOWER_BUTTON, "x/click"),
                    left(Action.PAUSE, "y/click"),
                    left(Action.PAUSE, "menu/click")),
            // The Index's system button belongs to the runtime, and its squeeze/value is 1 at a light touch.
            of(
                    "valve/index_controller",
                    "Index",
                    Controllers.INDEX,
                    both(Action.TRIGGER, "trigger/value"),
                    both(Action.SQUEEZE_FORCE, "squeeze/force"),
                    both(Action.STICK, "thumbstick"),
                    both(Action.STICK_CLICK, "thumbstick/click"),
                    right(Action.LOWER_BUTTON, "a/click"),
                    both(Action.UPPER_BUTTON, "b/click"),
                    left(Action.PAUSE, "a/click")),
            of(
                    "htc/vive_controller",
                    "Vive",
                    Controllers.WAND,
                    both(Action.TRIGGER, "trigger/value"),
                    both(Action.SQUEEZE, "squeeze/click"),
                    both(Action.STICK, "trackpad"),
                    both(Action.LOWER_BUTTON, "trackpad/click"),
                    right(Action.UPPER_BUTTON, "menu/click"),
                    left(Action.PAUSE, "menu/click")),
            of(
                    "microsoft/motion_controller",
                    "Windows Mixed Reality",
                    Controllers.WAND,
                    both(Action.TRIGGER, "trigger/value"),
                    both(Action.SQUEEZE, "squeeze/click"),
                    both(Action.STICK, "thumbstick"),
                    both(Action.STICK_CLICK, "thumbstick/click"),
                    both(Action.LOWER_BUTTON, "trackpad/click"),
                    right(Action.UPPER_BUTTON, "menu/click"),
                    left(Action.PAUSE, "menu/click")),
            of(
                    "khr/simple_controller",
                    "simple",
                    Controllers.SIMPLE,
                    both(Action.TRIGGER, "select/click"),
                    both(Action.SQUEEZE, "select/click"),
                    right(Action.LOWER_BUTTON, "menu/click"),
                    left(Action.PAUSE, "menu/click")));

    static final String LEFT = "/user/hand/left";
    static final String RIGHT = "/user/hand/right";

    @SafeVarargs
    private static Profile of(String path, String name, Controllers kind, List<Binding>... own) {
        List<Binding> bindings = new ArrayList<>(both(Action.GRIP_POSE, "grip/pose"));
        bindings.addAll(both(Action.AIM_POSE, "aim/pose"));
        bindings.add(new Binding(Action.PULSE, LEFT + "/output/haptic"));
        bindings.add(new Binding(Action.PULSE, RIGHT + "/output/haptic"));
        for (List<Binding> part : own) {
            bindings.addAll(part);
        }
        return new Profile("/interaction_profiles/" + path, name, kind, List.copyOf(bindings));
    }

    boolean jumpsWithItsStick() {
        return bindings.contains(right(Action.STICK, "trackpad").get(0));
    }

    private static List<Binding> left(Action action, String input) {
        return List.of(new Binding(action, LEFT + "/input/" + input));
    }

    private static List<Binding> right(Action action, String input) {
        return List.of(new Binding(action, RIGHT + "/input/" + input));
    }

    private static List<Binding> both(Action action, String input) {
        return List.of(left(action, input).get(0), right(action, input).get(0));
    }
}
