package org.stridelab.runtime.body;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.runtime.task.Plugin;

/** The values of a descriptor's channels, kept from frame to frame. */
public final class ChannelValues implements Plugin.Channels {
    /** What a frame's integers can hold. */
    static final double LARGEST = 200_000;

    private final List<String> names;
    private final Consumer<String> outOfRange;
    private final double[] values;
    private final boolean[] set;
    private final Set<String> reported = new TreeSet<>();

    /** {@code outOfRange} hears of a channel's first value that cannot be stored. */
    public ChannelValues(List<String> names, Consumer<String> outOfRange) {
        this.names = List.copyOf(names);
        this.outOfRange = outOfRange;
        values = new double[names.size()];
        set = new boolean[names.size()];
    }

    @Override
    public void record(String channel, double value) {
        int index = names.indexOf(channel);
        if (index < 0) {
            throw new IllegalArgumentException("the descriptor declares no channel " + channel);
        }
        // A value that only goes into the log is no reason to end a participant's trial.
        if (!(Math.abs(value) <= LARGEST) && reported.add(channel)) {
            outOfRange.accept(channel + " out of range");
        }
        set[index] = !Double.isNaN(value);
        values[index] = set[index] ? Math.max(-LARGEST, Math.min(LARGEST, value)) : values[index];
    }

    public List<String> names() {
        return names;
    }

    public void clear() {
        Arrays.fill(set, false);
    }

    /** Writes them into a frame, and gives the index after them. Unless {@code marksUnset}, an empty one has its last value, or 0. */
    public int write(int[] frame, int from, boolean marksUnset) {
        for (int i = 0; i < values.length; i++) {
            frame[from + i] = marksUnset && !set[i] ? Frame.UNSET : Frame.quantise(values[i]);
        }
        return from + values.length;
    }
}
