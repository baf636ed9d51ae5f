package org.stridelab.browser.page;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stridelab.browser.gl.SharedFloats;
import org.stridelab.runtime.controls.Pad;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Float32Array;

/** The first gamepad that has the browser's standard layout. A browser tells of one only after a button was pressed on it. */
public final class PagePad implements Pad {
    private static final int AXES = 4;
    private static final int BUTTONS = 16;
    private static final int NONE = -1;
    private static final Map<Part, Integer> BUTTON_OF = Map.ofEntries(
            Map.entry(Part.A, 0),
            Map.entry(Part.B, 1),
            Map.entry(Part.X, 2),
            Map.entry(Part.LEFT_BUMPER, 4),
            Map.entry(Part.RIGHT_BUMPER, 5),
            Map.entry(Part.LEFT_TRIGGER, 6),
            Map.entry(Part.RIGHT_TRIGGER, 7),
            Map.entry(Part.START, 9),
            Map.entry(Part.UP, 12),
            Map.entry(Part.DOWN, 13),
            Map.entry(Part.LEFT, 14),
            Map.entry(Part.RIGHT, 15));

    private final SharedFloats state = new SharedFloats(AXES + BUTTONS);
    private int place = NONE;
    private @Nullable String name;

    /** A second gamepad takes over only after one call has found none. */
    @Override
    public @Nullable String poll() {
        if (place == NONE) {
            place = find();
            name = place == NONE ? null : nameAt(place);
        }
        if (place != NONE && !read(place, state.view())) {
            place = NONE;
            name = null;
        }
        return name;
    }

    @Override
    public double value(Part part) {
        return switch (part) {
            case LEFT_X -> state.get(0);
            case LEFT_Y -> -state.get(1);
            case RIGHT_X -> state.get(2);
            case RIGHT_Y -> -state.get(3);
            case LEFT_TRIGGER, RIGHT_TRIGGER -> button(part);
            default -> button(part) > 0.5 ? 1 : 0;
        };
    }

    private float button(Part part) {
        return state.get(AXES + Objects.requireNonNull(BUTTON_OF.get(part)));
    }

    @JSBody(script = """
            return Array.from(navigator.getGamepads ? navigator.getGamepads() : []).findIndex(function(pad) {
                return pad && pad.connected && pad.mapping === 'standard';
            });""")
    private static native int find();

    @JSBody(params = "place", script = "return navigator.getGamepads()[place].id.slice(0, 100);")
    private static native String nameAt(int place);

    @JSBody(
            params = {"place", "state"},
            script = """
            var pad = navigator.getGamepads()[place];
            if (!pad || !pad.connected) return false;
            for (var axis = 0; axis < 4; axis++) state[axis] = pad.axes[axis] || 0;
            for (var at = 0; at < 16; at++) state[4 + at] = pad.buttons[at] ? pad.buttons[at].value : 0;
            return true;""")
    private static native boolean read(int place, Float32Array state);
}
