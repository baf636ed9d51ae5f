package org.stridelab.runtime.guide;

import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.session.Listed;
import org.stridelab.protocols.session.Step;

/** Tells which of a list's trials follow one another without a Start button. After anything out of the ordinary there is one. */
final class ListFlow {

    private Step.@Nullable Trial last;
    private int sinceButton;

    boolean follows(Step.Trial next) {
        Listed listed = next.listed();
        return listed != null
                && last != null
                && last.firstOfList() == next.firstOfList()
                && last.number() < next.number()
                && (listed.startEvery() == 0 || sinceButton < listed.startEvery());
    }

    void ended(Step.Trial trial, boolean finished) {
        sinceButton = follows(trial) ? sinceButton + 1 : 1;
        last = finished ? trial : null;
    }

    void breakOff() {
        last = null;
    }

    /** Only where each trial waits for the participant anyway. */
    static boolean showsResults(Step.Trial trial) {
        Listed listed = trial.listed();
        return listed == null || listed.startEvery() == 1;
    }
}
