package org.stridelab.runtime.session;

import java.util.Optional;

/**
 * A paired station's presenter, which stays switched on between sessions. When it fails in a session, its running method throws an {@link
 * IllegalStateException} with a sentence for the experimenter. The methods here do not wait, and any thread may call
 * them, as it may {@link #inputSource} and {@link #facts}.
 */
public interface PairedPresenter extends Presenter {
    /** Shows the code that the experimenter must enter in the console. */
    void showPairingCode(String code);

    /** Shows that the station is paired, and waits for a session. */
    void showWaitingRoom();

    /** Why no session can start just now, such as a lost headset; empty when one can. */
    Optional<String> trouble();

    /** What the participant has before them, in a few words for the experimenter, such as "instructions". */
    String showing();
}
