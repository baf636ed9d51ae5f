package org.stridelab.protocols.wire;

import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;

/**
 * Tells the browser station to show one trial, and to store nothing.
 *
 * @param mode {@link #TRY} or {@link #WATCH}
 * @param plan has that trial as its only step, or for trying, its whole trial list
 */
public record Preview(String mode, SessionPlan plan) {
    /** The visitor runs the trial. */
    public static final String TRY = "try";
    /** A simulated participant does. */
    public static final String WATCH = "watch";

    public Step.Trial trial() {
        return Step.trialsIn(plan.steps()).findFirst().orElseThrow();
    }
}
