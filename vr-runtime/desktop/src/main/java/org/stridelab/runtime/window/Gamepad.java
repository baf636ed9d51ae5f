package org.stridelab.runtime.window;

import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_LAST;
import static org.lwjgl.glfw.GLFW.GLFW_JOYSTICK_1;
import static org.lwjgl.glfw.GLFW.GLFW_JOYSTICK_LAST;
import static org.lwjgl.glfw.GLFW.GLFW_PRESS;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadName;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadState;
import static org.lwjgl.glfw.GLFW.glfwGetJoystickName;
import static org.lwjgl.glfw.GLFW.glfwJoystickIsGamepad;
import static org.lwjgl.glfw.GLFW.glfwJoystickPresent;
import static org.lwjgl.glfw.GLFW.glfwUpdateGamepadMappings;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFWGamepadState;
import org.lwjgl.system.MemoryStack;

/** The first gamepad that GLFW knows the layout of. Axes and buttons go by GLFW's numbers. It belongs to an open window's thread. */
public final class Gamepad {
    private static final int NONE = -1;

    private final GLFWGamepadState state = GLFWGamepadState.create();
    private final boolean[] wasDown = new boolean[GLFW_GAMEPAD_BUTTON_LAST + 1];
    private boolean started;
    private int joystick = NONE;
    private @Nullable String name;

    Gamepad() {}

    /** Reads it, and returns its name; null while there is none. A second gamepad takes over only after one such call. */
    public @Nullable String poll() {
        for (int button = 0; button < wasDown.length; button++) {
            // A button that wakes a wireless gamepad is no answer to a panel.
            wasDown[button] = name == null || isDown(button);
        }
        if (joystick == NONE) {
            find();
        }
        if (joystick != NONE && !glfwGetGamepadState(joystick, state)) {
            joystick = NONE;
            name = null;
        }
        return name;
    }

    /** The name of a joystick that is plugged in, but whose layout is not known. */
    public Optional<String> unknownJoystick() {
        return IntStream.rangeClosed(GLFW_JOYSTICK_1, GLFW_JOYSTICK_LAST)
                .filter(index -> glfwJoystickPresent(index) && !glfwJoystickIsGamepad(index))
                .mapToObj(index -> String.valueOf(glfwGetJoystickName(index)))
                .findFirst();
    }

    /** From -1 to 1, rightward and downward. */
    public float axis(int axis) {
        return name == null ? 0 : state.axes(axis);
    }

    /** From 0 to 1. GLFW gives -1 for a released trigger, but exactly 0 for one that has not reported yet. */
    public float trigger(int axis) {
        return axis(axis) == 0 ? 0 : (axis(axis) + 1) / 2;
    }

    public boolean isDown(int button) {
        return name != null && state.buttons(button) == GLFW_PRESS;
    }

    public boolean wasPressed(int button) {
        return isDown(button) && !wasDown[button];
    }

    private void find() {
        if (!started) {
            started = true;
            addLayouts(System.getenv("SDL_GAMECONTROLLERCONFIG"));
        }
        for (int index = GLFW_JOYSTICK_1; index <= GLFW_JOYSTICK_LAST && joystick == NONE; index++) {
            if (glfwJoystickIsGamepad(index)) {
                joystick = index;
                name = Objects.requireNonNullElse(glfwGetGamepadName(index), "gamepad");
            }
        }
    }

    private static void addLayouts(@Nullable String lines) {
        if (lines != null) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                glfwUpdateGamepadMappings(stack.UTF8(lines.substring(0, Math.min(lines.length(), 8000))));
            }
        }
    }
}
