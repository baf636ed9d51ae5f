package org.stridelab.protocols.recording;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Tells which of an attempt's stored values are stand-ins, and no measurements. */
public final class MissingValues {
    private static final int NONE = -1;
    /** For each common channel, the flag that says whether its device was tracked. */
    private static final int[] TRACKED_BY = Stream.of(Channel.values())
            .mapToInt(channel -> channel.trackedBy().map(Channel::index).orElse(NONE))
            .toArray();

    /** For each channel that is part of an aim, the first of the aim's three. */
    private final int[] aims;

    /** {@code named} are the channels that follow the common ones. */
    public MissingValues(List<String> named) {
        aims = new int[Channel.COUNT + named.size()];
        Arrays.fill(aims, NONE);
        for (String hand : List.of("left", "right")) {
            int first = Collections.indexOfSubList(named, List.of(hand + "_aim_x", hand + "_aim_y", hand + "_aim_z"));
            if (first >= 0) {
                Arrays.fill(aims, Channel.COUNT + first, Channel.COUNT + first + 3, Channel.COUNT + first);
            }
        }
    }

    /** True for the pose of an untracked device, an aim without a direction, and a channel that is not set. */
    public boolean isMissing(Frame frame, int channel) {
        if (channel < Channel.COUNT) {
            return TRACKED_BY[channel] != NONE && frame.stored(TRACKED_BY[channel]) == 0;
        }
        int aim = aims[channel];
        return aim == NONE
                ? frame.stored(channel) == Frame.UNSET
                : frame.stored(aim) == 0 && frame.stored(aim + 1) == 0 && frame.stored(aim + 2) == 0;
    }
}
