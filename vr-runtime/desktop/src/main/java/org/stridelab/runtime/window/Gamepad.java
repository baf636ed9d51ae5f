package org.stridelab.runtime.window;

import static org.lwjgl.glfw.GLFW.GLFW_JOYSTICK_1;
import static org.lwjgl.glfw.GLFW.GLFW_JOYSTICK_LAST;
import static org.lwjgl.glfw.GLFW.GLFW_PRESS;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadName;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadState;
import static org.lwjgl.glfw.GLFW.glfwGetJoystickName;
import static org.lwjgl.glfw.GLFW.glfwJoystickIsGamepad;
import static org.lwjgl.glfw.GLFW.glfwJoystickPresent;
import static org.lwjgl.glfw.GLFW.glfwUpdateGamepadMappings;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWGamepadState;
import org.lwjgl.system.MemoryStack;
import org.stridelab.runtime.controls.Pad;

/** The first gamepad that GLFW knows the layout of.  It belongs to an open window's thread. */
public final class Gamepad implements Pad {
    private static final int NONE = -1;
    private static final Map<Part, Integer> BUTTONS = Map.of(
            Part.A,
            GLFW.GLFW_GAMEPAD_BUTTON_A,
            Part.B,
            GLFW.GLFW_GAMEPAD_BUTTON_B,
            Part.X,
            GLFW.GLFW_GAMEPAD_BUTTON_X,
            Part.LEFT_BUMPER,
            GLFW.GLFW_GAMEPAD_BUTTON_LEFT_BUMPER,
            Part.RIGHT_BUMPER,
            GLFW.GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER,
            Part.UP,
            GLFW.GLFW_GAMEPAD_BUTTON_DPAD_UP,
            Part.DOWN,
            GLFW.GLFW_GAMEPAD_BUTTON_DPAD_DOWN,
            Part.LEFT,
            GLFW.GLFW_GAMEPAD_BUTTON_DPAD_LEFT,
            Part.RIGHT,
            GLFW.GLFW_GAMEPAD_BUTTON_DPAD_RIGHT,
            Part.START,
            GLFW.GLFW_GAMEPAD_BUTTON_START);

    private final GLFWGamepadState state = GLFWGamepadState.create();

    private boolean started;
    private int joystick = NONE;
    private @Nullable String name;

    Gamepad() {}

    /** A second gamepad takes over only after one call has found none. */
    @Override
    public @Nullable String poll() {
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

    @Override
    public double value(Part part) {
        return switch (part) {
            case LEFT_X -> state.axes(GLFW.GLFW_GAMEPAD_AXIS_LEFT_X);
            case LEFT_Y -> -state.axes(GLFW.GLFW_GAMEPAD_AXIS_LEFT_Y);
            case RIGHT_X -> state.axes(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_X);
            case RIGHT_Y -> -state.axes(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_Y);
            case LEFT_TRIGGER -> trigger(state.axes(GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER));
            case RIGHT_TRIGGER -> trigger(state.axes(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER));
            default -> state.buttons(BUTTONS.getOrDefault(part, 0)) == GLFW_PRESS ? 1 : 0;
        };
    }

    /** GLFW gives -1 for a released trigger, but exactly 0 for one that has not reported yet. */
    private static float trigger(float axis) {
        return axis == 0 ? 0 : (axis + 1) / 2;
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
