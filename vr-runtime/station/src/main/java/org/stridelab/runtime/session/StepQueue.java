package org.stridelab.runtime.session;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.Resumption;

/** Which step comes next, as the plan and the experimenter have it. The heartbeat's thread changes it while a step runs. */
final class StepQueue {
    /** The causes with which a trial is stopped when the session goes on. */
    static final String REPEATED = "repeated";

    static final String SKIPPED = "skipped";

    private final int steps;
    private final Set<Integer> repeats = new LinkedHashSet<>();
    private final Set<Integer> skipped = new HashSet<>();
    private int next;
    private int current;
    private boolean repeating;
    private boolean inTrial;
    private volatile @Nullable String breakOff;

    StepQueue(int steps, int next, Resumption past) {
        this.steps = steps;
        this.next = next;
        repeats.addAll(past.repeats());
        skipped.addAll(past.skipped());
        current = next;
    }

    /** Makes the step that is due the current one; empty when none is left. */
    synchronized OptionalInt begin() {
        while (skipped.contains(next)) {
            next++;
        }
        repeating = !repeats.isEmpty();
        current = repeating ? repeats.iterator().next() : next;
        inTrial = false;
        breakOff = null;
        return current < steps ? OptionalInt.of(current) : OptionalInt.empty();
    }

    synchronized int current() {
        return Math.min(current, steps - 1);
    }

    synchronized boolean isRepeating() {
        return repeating;
    }

    /** From now on, the repeat of another trial waits for this one's end. False if it has been broken off already. */
    synchronized boolean enterTrial() {
        inTrial = breakOff == null;
        return inTrial;
    }

    /** Counts every step up to this one as done; whether that settles a repeat. */
    synchronized boolean finishThrough(int step) {
        next = Math.max(next, step + 1);
        return repeating && repeats.remove(current);
    }

    synchronized void repeat(int step) {
        if (step < 0 || step >= steps) {
            return;
        }
        skipped.remove(step);
        repeats.add(step);
        // A trial that reaches its end just now is not the repeat that was asked for.
        repeating = repeating && step != current;
        if (step == current || !inTrial) {
            breakOff = REPEATED;
        }
    }

    synchronized void skip(int step) {
        repeats.remove(step);
        skipped.add(step);
        if (step == current) {
            breakOff = SKIPPED;
        }
    }

    /** Leaves out the current step, the repeats, and every later step that {@code kept} does not accept. Whether any is left. */
    synchronized boolean skipAllBut(IntPredicate kept) {
        repeats.clear();
        IntStream.range(next, steps).filter(kept.negate()).forEach(skipped::add);
        return IntStream.range(next, steps).anyMatch(step -> !skipped.contains(step));
    }

    /** Why the current step is to be left unfinished; null if it is not. It takes no lock, since the frame loop asks. */
    @Nullable
    String breakOff() {
        return breakOff;
    }
}
