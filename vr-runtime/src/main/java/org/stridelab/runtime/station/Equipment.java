package org.stridelab.runtime.station;

import java.util.Map;
import java.util.function.BooleanSupplier;
import org.stridelab.protocols.session.Step;
import org.stridelab.runtime.trial.LiveTrial;

/** What stands between the station and a participant: a headset, a desktop window, or a simulated person. */
public interface Equipment {
    /** The name that marks every trial, such as {@link TrialOpening#SIMULATED}. */
    String inputSource();

    /** Facts to store with each trial, such as the refresh rate. */
    Map<String, String> facts();

    /** Returns when the participant has read them, or soon after {@code leave} turns true. */
    void showInstructions(Step.Instructions instructions, BooleanSupplier leave) throws InterruptedException;

    /** Returns when the break is over, or soon after {@code leave} turns true. */
    void rest(Step.Break pause, BooleanSupplier leave) throws InterruptedException;

    /** Offers samples on the calling thread until the trial is over. Returning earlier, or throwing, interrupts it. */
    void runTrial(Step.Trial step, LiveTrial trial) throws InterruptedException;
}
