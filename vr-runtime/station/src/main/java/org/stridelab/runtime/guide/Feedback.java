package org.stridelab.runtime.guide;

import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.scene.Cue;
import org.stridelab.runtime.sound.Speaker;

/** Lets the participant hear and feel a moment, as far as the study's settings allow. */
final class Feedback {
    private final Display display;
    private final Speaker speaker;
    private volatile double volume;
    private volatile boolean haptics;

    Feedback(Display display, Speaker speaker) {
        this.display = display;
        this.speaker = speaker;
        follow(Catalogue.builtIn().defaults());
    }

    void follow(Settings settings) {
        volume = settings.number("feedback.volume");
        haptics = settings.flag("feedback.haptics");
    }

    /** In one hand, or in both for null. */
    void give(Cue cue, @Nullable Device hand) {
        speaker.play(cue, volume);
        for (int index = 0; haptics && cue.strength() > 0 && index < Device.HANDS.size(); index++) {
            if (hand == null || hand == Device.HANDS.get(index)) {
                display.pulse(Device.HANDS.get(index), cue.strength(), cue.pulseS());
            }
        }
    }
}
