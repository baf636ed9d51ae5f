package org.stridelab.protocols.world;

import java.util.List;

/** Straight moves at an even speed between timed points. The first point's time is 0. */
public record TimedPath(List<Stop> stops, After after) {
    public record Stop(double timeS, double x, double y, double z) {}

    /** What happens after the last point. */
    public enum After {
        REVERSE,
        LOOP,
        STAY
    }

    public boolean moves() {
        return stops.size() > 1;
    }

    public Stop at(double timeS) {
        double endS = stops.get(stops.size() - 1).timeS();
        double intoS = !moves()
                ? 0
                : switch (after) {
                    case REVERSE -> endS - Math.abs(timeS % (2 * endS) - endS);
                    case LOOP -> timeS % endS;
                    case STAY -> timeS;
                };
        int last = lastBy(intoS);
        Stop from = stops.get(last);
        Stop to = stops.get(Math.min(last + 1, stops.size() - 1));
        double share = to.timeS > from.timeS ? (intoS - from.timeS) / (to.timeS - from.timeS) : 0;
        return new Stop(
                Math.min(intoS, endS),
                from.x + share * (to.x - from.x),
                from.y + share * (to.y - from.y),
                from.z + share * (to.z - from.z));
    }

    /** The index of the last point whose time has come. */
    private int lastBy(double timeS) {
        int low = 0;
        int high = stops.size();
        while (high - low > 1) {
            int middle = (low + high) / 2;
            if (stops.get(middle).timeS <= timeS) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
