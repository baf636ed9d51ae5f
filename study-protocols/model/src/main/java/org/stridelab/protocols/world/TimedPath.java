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
        for (int i = 1; i < stops.size(); i++) {
            Stop from = stops.get(i - 1);
            Stop to = stops.get(i);
            if (intoS < to.timeS) {
                double share = (intoS - from.timeS) / (to.timeS - from.timeS);
                return new Stop(
                        intoS,
                        from.x + share * (to.x - from.x),
                        from.y + share * (to.y - from.y),
                        from.z + share * (to.z - from.z));
            }
        }
        return stops.get(stops.size() - 1);
    }
}
