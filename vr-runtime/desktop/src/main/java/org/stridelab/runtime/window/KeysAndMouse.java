package org.stridelab.runtime.window;

import static org.lwjgl.glfw.GLFW.GLFW_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_DISABLED;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_NORMAL;
import static org.lwjgl.glfw.GLFW.GLFW_FOCUSED;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LAST;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_UNKNOWN;
import static org.lwjgl.glfw.GLFW.GLFW_PRESS;
import static org.lwjgl.glfw.GLFW.GLFW_RAW_MOUSE_MOTION;
import static org.lwjgl.glfw.GLFW.GLFW_RELEASE;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.glfwGetCursorPos;
import static org.lwjgl.glfw.GLFW.glfwGetWindowAttrib;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwRawMouseMotionSupported;
import static org.lwjgl.glfw.GLFW.glfwSetCursorEnterCallback;
import static org.lwjgl.glfw.GLFW.glfwSetCursorPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetInputMode;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetMouseButtonCallback;
import static org.lwjgl.glfw.GLFW.glfwSetScrollCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowFocusCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowShouldClose;
import static org.lwjgl.glfw.GLFW.glfwWindowShouldClose;

import java.util.Arrays;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** A window's input. Keys and mouse buttons go by GLFW's numbers, which do not overlap, and by their place on a US keyboard. */
public final class KeysAndMouse {
    private final long window;
    private final boolean[] down = new boolean[GLFW_KEY_LAST + 1];
    private final boolean[] pressed = new boolean[GLFW_KEY_LAST + 1];
    private final Vector2d cursor = new Vector2d();
    private final Vector2d movement = new Vector2d();
    private final int[] width = new int[1];
    private final int[] height = new int[1];
    private double wheel;
    private boolean captured;
    private boolean cursorKnown;
    private boolean focused;
    private boolean closing;
    private boolean windowMoved;

    KeysAndMouse(long window) {
        this.window = window;
        focused = glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_TRUE;
        glfwSetKeyCallback(window, (unused, key, scanCode, action, modifiers) -> note(key, action));
        glfwSetMouseButtonCallback(window, (unused, button, action, modifiers) -> note(button, action));
        glfwSetScrollCallback(window, (unused, sideways, up) -> wheel += up);
        glfwSetWindowFocusCallback(window, (unused, has) -> focused = has);
        glfwSetWindowPosCallback(window, (unused, x, y) -> windowMoved = true);
        // Capturing a pointer that is outside the window makes it leap in, which is no movement of the mouse.
        glfwSetCursorEnterCallback(window, (unused, entered) -> cursorKnown = false);
        glfwSetCursorPosCallback(window, (unused, x, y) -> moveTo(x, y));
        if (glfwRawMouseMotionSupported()) {
            glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
        }
    }

    /** Also true for one that went down and up again between two frames. */
    public boolean isDown(int key) {
        return down[key] || pressed[key];
    }

    public boolean wasPressed(int key) {
        return pressed[key];
    }

    /** 1 while only the second key is down, -1 while only the first is, and else 0. */
    public int axis(int less, int more) {
        return (isDown(more) ? 1 : 0) - (isDown(less) ? 1 : 0);
    }

    /** In counts, rightward and downward. */
    public Vector2dc movement() {
        return movement;
    }

    /** In notches, away from the user. */
    public double wheel() {
        return wheel;
    }

    /** From -1 at the window's left edge to 1. */
    public float cursorX() {
        return (float) (2 * cursor.x / Math.max(1, width[0]) - 1);
    }

    /** From -1 at its lower edge to 1. */
    public float cursorY() {
        return (float) (1 - 2 * cursor.y / Math.max(1, height[0]));
    }

    public boolean isFocused() {
        return focused;
    }

    public boolean hasWindowMoved() {
        return windowMoved;
    }

    public boolean wasAskedToClose() {
        return closing;
    }

    /** A captured mouse is hidden, and cannot leave the window. */
    public void capture(boolean wanted) {
        if (wanted != captured) {
            captured = wanted;
            cursorKnown = false;
            glfwSetInputMode(window, GLFW_CURSOR, wanted ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
            double[] x = new double[1];
            double[] y = new double[1];
            glfwGetCursorPos(window, x, y);
            moveTo(x[0], y[0]);
        }
    }

    void poll() {
        Arrays.fill(pressed, false);
        movement.zero();
        wheel = 0;
        windowMoved = false;
        glfwPollEvents();
        glfwGetWindowSize(window, width, height);
        closing = glfwWindowShouldClose(window);
        glfwSetWindowShouldClose(window, false);
    }

    private void note(int key, int action) {
        if (key != GLFW_KEY_UNKNOWN) {
            down[key] = action != GLFW_RELEASE;
            pressed[key] |= action == GLFW_PRESS;
        }
    }

    private void moveTo(double x, double y) {
        if (cursorKnown) {
            movement.add(x - cursor.x, y - cursor.y);
        }
        cursorKnown = true;
        cursor.set(x, y);
    }
}
