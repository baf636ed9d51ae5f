package org.stridelab.runtime.trial;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.ChunkRecord;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.input.InputFrame;

/** A recording's inputs run as a {@link LiveTrial} that can be drawn. It only goes forward; to go back, make another. */
public final class Playback {
    private final Simulation simulation;
    private final LiveTrial trial;
    private final Iterator<ChunkRecord> chunks;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private final Deque<Control> controls = new ArrayDeque<>();
    private InputFrame earlier;
    private InputFrame later;
    private OptionalInt firstDifference = OptionalInt.empty();

    /** Runs the first tick, which the chunks must have. They follow one another from the first. */
    public Playback(SessionPlan plan, TrialOpening opening, List<ChunkRecord> chunks, Plugins installed) {
        simulation = Rerun.simulationOf(plan, opening, installed);
        trial = new LiveTrial(simulation, stretch -> {}, running -> {});
        this.chunks = chunks.iterator();
        if (!hasNext()) {
            throw new IllegalArgumentException("The recording has no frames");
        }
        later = simulation.inputOf(frames.getFirst());
        earlier = later;
        step();
    }

    /** The rig's track lags by a tick, so it is told that each tick is one sooner than it was. */
    private static long nanosOf(int tick) {
        return Math.round(Ticks.seconds(tick - 1.0) * 1e9);
    }

    /** Runs one more tick, unless the recording or the trial has ended. */
    public boolean step() {
        if (!hasNext()) {
            return false;
        }
        int tick = simulation.nextTick();
        Frame recorded = frames.removeFirst();
        earlier = later;
        later = simulation.inputOf(recorded);
        if (!trial.step(nanosOf(tick), later).equals(recorded) && firstDifference.isEmpty()) {
            firstDifference = OptionalInt.of(tick);
        }
        simulation.drainEvents();
        return true;
    }

    /** The last that was run. */
    public int tick() {
        return simulation.nextTick() - 1;
    }

    public LiveTrial trial() {
        return trial;
    }

    /** The inputs of the tick before the last. */
    public InputFrame earlier() {
        return earlier;
    }

    public InputFrame later() {
        return later;
    }

    /** The first tick so far that came out otherwise than it was recorded. */
    public OptionalInt firstDifference() {
        return firstDifference;
    }

    private boolean hasNext() {
        while (frames.isEmpty() && chunks.hasNext()) {
            Chunk chunk = chunks.next().decode();
            frames.addAll(chunk.frames());
            controls.addAll(chunk.controls());
        }
        while (!trial.isOver() && !controls.isEmpty() && controls.getFirst().tick() == simulation.nextTick()) {
            trial.repeat(controls.removeFirst());
        }
        return !frames.isEmpty() && !trial.isOver();
    }
}
