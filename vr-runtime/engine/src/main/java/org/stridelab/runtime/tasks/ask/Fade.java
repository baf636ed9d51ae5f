package org.stridelab.runtime.tasks.ask;

import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Sight;

/** Takes the world away, so that where the participant has ended up is no hint at the answer. */
final class Fade implements Look {
    private static final double FADE_S = 0.3;

    private double sinceS;

    /** Between two questions the world stays away. */
    Fade(boolean goneAlready) {
        sinceS = goneAlready ? FADE_S : 0;
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        // A replay does not pause for the question, and its last frame should not go black.
        sinceS += sight.isStill() ? sight.elapsedS() : 0;
        scene.veil(sinceS / FADE_S);
    }
}
