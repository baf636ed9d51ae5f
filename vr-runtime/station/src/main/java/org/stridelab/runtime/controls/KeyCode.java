package org.stridelab.runtime.controls;

/** A key, by its place on a US keyboard, or a button of the mouse. */
public enum KeyCode {
    W,
    A,
    S,
    D,
    Q,
    E,
    X,
    C,
    R,
    V,
    UP,
    DOWN,
    LEFT,
    RIGHT,
    SPACE,
    ENTER,
    ESCAPE,
    COMMA,
    PERIOD,
    HOME,
    END,
    F12,
    LEFT_MOUSE,
    RIGHT_MOUSE
}
