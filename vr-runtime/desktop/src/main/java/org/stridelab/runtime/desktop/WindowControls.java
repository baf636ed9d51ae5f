package org.stridelab.runtime.desktop;

import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_LEFT_X;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_LEFT_Y;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_RIGHT_X;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_RIGHT_Y;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_A;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_B;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_DPAD_DOWN;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_DPAD_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_DPAD_RIGHT;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_DPAD_UP;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_LEFT_BUMPER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_START;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_X;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ENTER;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_ESCAPE;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_KP_ENTER;

import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.window.Gamepad;
import org.stridelab.runtime.window.KeysAndMouse;
import org.stridelab.runtime.window.Window;

/** What the window's keys and its gamepad stand for, with a headset too. */
public final class WindowControls {
    private WindowControls() {}

    public static void read(Window window, Tracking tracking) {
        KeysAndMouse keys = window.input();
        tracking.signal(Tracking.Signal.CONFIRM, keys.wasPressed(GLFW_KEY_ENTER) || keys.wasPressed(GLFW_KEY_KP_ENTER));
        tracking.signal(Tracking.Signal.MENU, keys.wasPressed(GLFW_KEY_ESCAPE));
        tracking.signal(Tracking.Signal.CLOSE, keys.wasAskedToClose());
        if (tracking.wantsGamepad()) {
            read(window.gamepad(), tracking);
        }
    }

    private static void read(Gamepad pad, Tracking tracking) {
        tracking.setGamepad(pad.poll());
        InputSample sample = tracking.sample();
        sample.setExtra(ExtraInput.GAMEPAD_LEFT_X, pad.axis(GLFW_GAMEPAD_AXIS_LEFT_X));
        sample.setExtra(ExtraInput.GAMEPAD_LEFT_Y, -pad.axis(GLFW_GAMEPAD_AXIS_LEFT_Y));
        sample.setExtra(ExtraInput.GAMEPAD_RIGHT_X, pad.axis(GLFW_GAMEPAD_AXIS_RIGHT_X));
        sample.setExtra(ExtraInput.GAMEPAD_RIGHT_Y, -pad.axis(GLFW_GAMEPAD_AXIS_RIGHT_Y));
        sample.setExtra(ExtraInput.GAMEPAD_LEFT_TRIGGER, pad.trigger(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER));
        sample.setExtra(ExtraInput.GAMEPAD_RIGHT_TRIGGER, pad.trigger(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER));
        sample.setExtra(ExtraInput.GAMEPAD_A, pad.isDown(GLFW_GAMEPAD_BUTTON_A) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_B, pad.isDown(GLFW_GAMEPAD_BUTTON_B) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_X, pad.isDown(GLFW_GAMEPAD_BUTTON_X) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_LEFT_BUMPER, pad.isDown(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_RIGHT_BUMPER, pad.isDown(GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_UP, pad.isDown(GLFW_GAMEPAD_BUTTON_DPAD_UP) ? 1 : 0);
        sample.setExtra(ExtraInput.GAMEPAD_DOWN, pad.isDown(GLFW_GAMEPAD_BUTTON_DPAD_DOWN) ? 1 : 0);
        tracking.signal(Tracking.Signal.MENU, pad.wasPressed(GLFW_GAMEPAD_BUTTON_START));
        tracking.signal(Tracking.Signal.PRESS, pad.wasPressed(GLFW_GAMEPAD_BUTTON_A));
        tracking.signal(Tracking.Signal.LEFT, pad.wasPressed(GLFW_GAMEPAD_BUTTON_DPAD_LEFT));
        tracking.signal(Tracking.Signal.RIGHT, pad.wasPressed(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT));
    }
}
