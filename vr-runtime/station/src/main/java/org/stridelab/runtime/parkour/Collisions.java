package org.stridelab.runtime.parkour;

import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.recording.EventTypes;

/** Counts running into something once, however long the body then scrapes along it. */
final class Collisions {
    private static final double APART_S = 0.5;

    private final Map<String, Double> lastTouchS = new TreeMap<>();

    void touch(String what, EventLog log) {
        Double last = lastTouchS.put(what, log.timeS());
        if (last == null || log.timeS() - last > APART_S) {
            log.add(EventTypes.COLLISION, what, Map.of());
        }
    }
}
