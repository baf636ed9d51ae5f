package org.stridelab.runtime.sound;

import java.util.Optional;
import org.stridelab.runtime.scene.Cue;

/** The platform's sound output. Without one, it stays silent. */
public interface Speaker {
    /** The output's name; empty where there is none. */
    Optional<String> name();

    /** Moves to what is now the default output, since a headset's goes away while it sleeps. */
    void reconnect();

    /** Does not wait. The volume is from 0 to 1. */
    void play(Cue cue, double volume);
}
