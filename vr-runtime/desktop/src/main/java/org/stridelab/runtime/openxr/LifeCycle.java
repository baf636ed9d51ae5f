package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_EXITING;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_FOCUSED;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_IDLE;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_READY;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_STOPPING;
import static org.lwjgl.openxr.XR10.XR_SESSION_STATE_VISIBLE;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the runtime's events have said about a session. */
final class LifeCycle {
    private int state = XR_SESSION_STATE_IDLE;
    private boolean running;
    private boolean present = true;
    private final NavigableSet<Long> recentrings = new TreeSet<>();

    void enter(int newState) {
        state = newState;
        running |= newState == XR_SESSION_STATE_READY;
    }

    /** True once when the session is to be ended, which waits until no frame is under way. */
    boolean takeStop() {
        boolean due = running && state == XR_SESSION_STATE_STOPPING;
        running &= !due;
        return due;
    }

    void notePresence(boolean worn) {
        present = worn;
    }

    /** Poses from this time on are in a space that has moved. */
    void expectRecentring(long time) {
        recentrings.add(time);
    }

    /** True once, for the first frame in the moved space. */
    boolean takeRecentring(long time) {
        boolean due = !recentrings.isEmpty() && recentrings.first() <= time;
        if (due) {
            recentrings.headSet(time, true).clear();
        }
        return due;
    }

    /** Whether frames are to be begun and ended. */
    boolean isRunning() {
        return running;
    }

    /**
     * Runtimes without a presence sensor stop showing a session when the headset comes off. Some keep it focused under
     * their own menu, and only stop asking for its picture.
     */
    @Nullable
    String absence(boolean pictureIsWanted) {
        if (!present || (state != XR_SESSION_STATE_FOCUSED && state != XR_SESSION_STATE_VISIBLE)) {
            return "headset-removed";
        }
        return state == XR_SESSION_STATE_FOCUSED && pictureIsWanted ? null : "focus-lost";
    }

    /** Somebody chose to quit in the runtime's own menu. */
    boolean wasQuit() {
        return state == XR_SESSION_STATE_EXITING;
    }
}
