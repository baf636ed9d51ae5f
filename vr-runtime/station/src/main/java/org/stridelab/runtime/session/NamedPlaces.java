package org.stridelab.runtime.session;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.world.Point;

/** The places that the running phase has named last, such as its next target or all of its boxes. */
final class NamedPlaces {
    private List<Point> places = List.of();
    private int tick = -1;

    void add(TrialEvent event) {
        if (event.type().equals(EventTypes.PHASE_START) || event.type().equals(EventTypes.TRIAL_BEGIN)) {
            places = List.of();
        }
        Double x = event.values().get(EventTypes.X_M);
        Double z = event.values().get(EventTypes.Z_M);
        if (x != null && z != null) {
            List<Point> all = new ArrayList<>(event.tick() == tick ? places : List.of());
            all.add(new Point(x, z));
            places = all;
            tick = event.tick();
        }
    }

    List<Point> places() {
        return places;
    }
}
