package org.stridelab.runtime.controls;

import java.util.EnumSet;
import java.util.Set;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** The keyboard and the mouse in one frame. The platform notes its events here, and clears it between two frames. */
public final class KeysAndMouse {
    private final Set<KeyCode> down = EnumSet.noneOf(KeyCode.class);
    private final Set<KeyCode> pressed = EnumSet.noneOf(KeyCode.class);
    private final Vector2d movement = new Vector2d();
    private float cursorX;
    private float cursorY;
    private double wheel;

    /** Also true for one that went down and up again between two frames. */
    public boolean isDown(KeyCode key) {
        return down.contains(key) || pressed.contains(key);
    }

    public boolean wasPressed(KeyCode key) {
        return pressed.contains(key);
    }

    /** 1 while only the second key is down, -1 while only the first is, and else 0. */
    int axis(KeyCode less, KeyCode more) {
        return (isDown(more) ? 1 : 0) - (isDown(less) ? 1 : 0);
    }

    Vector2dc movement() {
        return movement;
    }

    double wheel() {
        return wheel;
    }

    float cursorX() {
        return cursorX;
    }

    float cursorY() {
        return cursorY;
    }

    /** A key that repeats while it is held is pressed only once. */
    public void note(KeyCode key, boolean isDown) {
        if (!isDown) {
            down.remove(key);
        } else if (down.add(key)) {
            pressed.add(key);
        }
    }

    /** In counts, rightward and downward. */
    public void move(double x, double y) {
        movement.add(x, y);
    }

    /** In notches, away from the user. */
    public void scroll(double notches) {
        wheel += notches;
    }

    /** Takes the cursor's place as shares of the view's width and height, from its top left corner. */
    public void setCursor(double across, double downward) {
        cursorX = (float) (2 * across - 1);
        cursorY = (float) (1 - 2 * downward);
    }

    /** Forgets what happened, and keeps what is held. */
    public void clear() {
        pressed.clear();
        movement.zero();
        wheel = 0;
    }

    /** For a view that has lost the focus, and will not hear of keys that are let go. */
    public void releaseAll() {
        down.clear();
    }
}
