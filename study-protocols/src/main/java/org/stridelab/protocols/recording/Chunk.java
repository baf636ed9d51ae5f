package org.stridelab.protocols.recording;

import java.util.List;

/** A stretch of a trial, about a second long: its frames from {@code firstTick} on, with their controls and events. */
public record Chunk(int firstTick, List<Frame> frames, List<Control> controls, List<TrialEvent> events) {
    public static final int MOST_FRAMES = 10 * Ticks.PER_SECOND;
    public static final int MOST_CHANNELS = 128;
    public static final int MOST_EVENTS = 5000;

    private static final int LAST_TICK = 24 * 3600 * Ticks.PER_SECOND;

    public Chunk {
        frames = List.copyOf(frames);
        controls = List.copyOf(controls);
        events = List.copyOf(events);
        if (firstTick < 0 || firstTick > LAST_TICK) {
            throw new IllegalArgumentException("the first tick is out of range");
        }
        if (frames.size() > MOST_FRAMES || events.size() + controls.size() > MOST_EVENTS) {
            throw new IllegalArgumentException(
                    "a chunk holds at most " + MOST_FRAMES + " frames and " + MOST_EVENTS + " events");
        }
        for (Frame frame : frames) {
            if (frame.channels() != frames.get(0).channels() || frame.channels() > MOST_CHANNELS) {
                throw new IllegalArgumentException("a chunk's frames have the same channels, at most " + MOST_CHANNELS);
            }
        }
    }

    /** Consecutive stretches as one. */
    public static Chunk join(List<Chunk> parts) {
        return new Chunk(
                parts.get(0).firstTick,
                parts.stream().flatMap(part -> part.frames.stream()).toList(),
                parts.stream().flatMap(part -> part.controls.stream()).toList(),
                parts.stream().flatMap(part -> part.events.stream()).toList());
    }
}
