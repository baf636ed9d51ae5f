package org.stridelab.runtime.controls;

import java.util.Optional;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.replay.PlaybackControls;
import org.stridelab.runtime.replay.ReplayScenes;

/** Steers a replay by keyboard and mouse. */
public final class ReplayKeys {
    private static final double SKIP_S = 5;
    private static final double RAD_PER_COUNT = 0.006;
    /** A press below this height of the window is on the bar. */
    private static final float BAR_TOP = -0.85f;

    private final KeysAndMouse keys;
    private final ReplayScenes scenes;
    private final PlaybackControls controls;
    private boolean scrubbing;

    public ReplayKeys(KeysAndMouse keys, ReplayScenes scenes) {
        this.keys = keys;
        this.scenes = scenes;
        controls = scenes.transport();
    }

    /** Comes before each frame is filled. */
    public void read() {
        readKeys();
        readMouse();
    }

    /** How the replay plays, or where it has paused; empty while that is still changing. */
    public Optional<String> state() {
        if (scenes.isSeeking() || keys.isDown(KeyCode.LEFT_MOUSE)) {
            return Optional.empty();
        }
        return Optional.of((controls.isPlaying()
                        ? "Playing at " + Decimals.format(controls.rate()) + " times real time"
                        : "Paused at " + Decimals.format(controls.timeS(), 3) + " s")
                + (scenes.isFollowing() ? ", from behind." : ", as the participant saw it."));
    }

    /** The warning of a replay that has not given the stored frames. */
    public Optional<String> warning() {
        return scenes.firstDifference().isEmpty()
                ? Optional.empty()
                : Optional.of("At tick " + scenes.firstDifference().getAsInt()
                        + " the inputs give another frame than was stored. Run stridelab verify.");
    }

    private void readKeys() {
        if (keys.wasPressed(KeyCode.SPACE)) {
            controls.togglePause();
        }
        int ticks = direction(KeyCode.COMMA, KeyCode.PERIOD);
        if (ticks != 0) {
            controls.pause();
        }
        controls.seek(controls.timeS()
                + Ticks.seconds(ticks)
                + SKIP_S * direction(KeyCode.LEFT, KeyCode.RIGHT)
                + controls.lengthS() * direction(KeyCode.HOME, KeyCode.END));
        controls.changeRate(direction(KeyCode.DOWN, KeyCode.UP));
        scenes.follow(scenes.isFollowing() != keys.wasPressed(KeyCode.V));
    }

    private void readMouse() {
        if (keys.wasPressed(KeyCode.LEFT_MOUSE)) {
            scrubbing = keys.cursorY() < BAR_TOP;
        }
        boolean held = keys.isDown(KeyCode.LEFT_MOUSE);
        boolean moved = keys.wasPressed(KeyCode.LEFT_MOUSE) || keys.movement().x() != 0;
        if (held && scrubbing && moved) {
            scenes.seekOnBar(keys.cursorX());
        }
        if (scenes.isFollowing()) {
            double radPerCount = held && !scrubbing ? RAD_PER_COUNT : 0;
            scenes.camera()
                    .orbit(
                            -radPerCount * keys.movement().x(),
                            radPerCount * keys.movement().y());
            scenes.camera().zoom(keys.wheel());
        }
    }

    private int direction(KeyCode less, KeyCode more) {
        return (keys.wasPressed(more) ? 1 : 0) - (keys.wasPressed(less) ? 1 : 0);
    }
}
