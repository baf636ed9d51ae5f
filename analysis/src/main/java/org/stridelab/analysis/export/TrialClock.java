package org.stridelab.analysis.export;

import java.util.ArrayDeque;
import java.util.Deque;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.TrialOpening;

/**
 * Dates an attempt's events or its frames, from their ticks and the pauses so far. It counts whole microseconds, as
 * events do, so an event and its frame get the same time. Each clock serves for one pass.
 */
public final class TrialClock {
    /** Takes a frame with its time since the first tick, pauses included. */
    public interface FrameAction {
        void accept(int tick, long micros, Frame frame);
    }

    private final long startMillis;
    private final Deque<Control> resumes = new ArrayDeque<>();
    private long pausedMicros;

    public TrialClock(TrialOpening opening) {
        startMillis = opening.startByServersClock().toEpochMilli();
    }

    public static long micros(double seconds) {
        return (long) Math.rint(seconds * 1e6);
    }

    /** Since the first tick, pauses included. It must be given every event, in order. */
    public long microsOf(TrialEvent event) {
        pausedMicros += micros(event.endedPauseS());
        return micros(event.timeS()) + pausedMicros;
    }

    /** The same for a tick after all the pauses that it has met. */
    public long microsOf(int tick) {
        return micros(Ticks.seconds(tick)) + pausedMicros;
    }

    /** Must be given every chunk, in order. It goes by controls, since a pause's events have the tick before it. */
    public void forEachFrame(Chunk chunk, FrameAction action) {
        chunk.controls().stream()
                .filter(control -> control.kind() == Control.Kind.RESUME)
                .forEach(resumes::add);
        int tick = chunk.firstTick();
        for (Frame frame : chunk.frames()) {
            while (!resumes.isEmpty() && resumes.getFirst().tick() <= tick) {
                pausedMicros += micros(resumes.removeFirst().value());
            }
            action.accept(tick, microsOf(tick), frame);
            tick++;
        }
    }

    /** By the server's clock, in milliseconds since 1970. */
    long utcMillis(long micros) {
        return startMillis + (micros + 500) / 1000;
    }
}
