package org.stridelab.protocols.recording;

import java.util.List;

/** A stretch of a trial, about a second long: its frames from {@code firstTick} on, with their controls and events. */
public record Chunk(int firstTick, List<Frame> frames, List<Control> controls, List<TrialEvent> events) {
    public static final int MAX_FRAMES = 10 * Ticks.PER_SECOND;
    public static final int MAX_CHANNELS = 128;
    public static final int MAX_EVENTS = 5000;

    private static final int MAX_HOURS = 24;
    private static final int LAST_TICK = MAX_HOURS * 3600 * Ticks.PER_SECOND;

    public Chunk {
        frames = List.copyOf(frames);
        controls = List.copyOf(controls);
        events = List.copyOf(events);
        requireTick(firstTick);
        requireFrames(frames.size());
        requireAtMost(MAX_EVENTS, events.size() + controls.size(), "a chunk", "events and controls");
        for (Frame frame : frames) {
            requireChannels(frame.channels());
            if (frame.channels() != frames.get(0).channels()) {
                throw new IllegalArgumentException("a chunk's frames must all have the same channels");
            }
        }
    }

    /** The count includes the common channels. */
    public static void requireChannels(int count) {
        requireAtMost(MAX_CHANNELS, count, "a frame", "channels");
    }

    static void requireFrames(int count) {
        requireAtMost(MAX_FRAMES, count, "a chunk", "frames");
    }

    static void requireTick(int tick) {
        if (tick < 0 || tick > LAST_TICK) {
            throw new IllegalArgumentException("an attempt lasts at most " + MAX_HOURS
                    + " hours, so its ticks run from 0 to " + LAST_TICK + ", not to " + tick);
        }
    }

    private static void requireAtMost(int most, int count, String holder, String things) {
        if (count > most) {
            throw new IllegalArgumentException(holder + " holds at most " + most + " " + things + ", not " + count);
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
