package org.stridelab.analysis.measures;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.TrialEvent;

/** All that tables of measures and the results need of an attempt's events, small enough to keep for thousands. */
public record TrialSummary(TrialMeasures measures, StopCause stop, Respawns respawns) {
    /** The counts are those of the tables. {@code places} are of as many as a map can take, and have the uncounted ones too, where routes break. */
    public record Respawns(int falls, int byButton, List<Place> places) {}

    public record Place(int tick, double x, double z, boolean counted) {}

    /** Takes an attempt's events one at a time, in their recorded order, and keeps none of them. */
    public static final class Builder implements Consumer<TrialEvent> {

        private final Measurer measurer = new Measurer();
        private final List<Place> places = new ArrayList<>();
        private StopCause stop = StopCause.NONE;
        private int falls;
        private int respawns;

        @Override
        public void accept(TrialEvent event) {
            measurer.add(event);
            if (event.type().equals(EventTypes.STOP)) {
                stop = StopCause.named(event.cause());
            }
            if (event.type().equals(EventTypes.RESPAWN)) {
                boolean counted = event.stage() > 0;
                respawns += counted ? 1 : 0;
                falls += counted && event.cause().equals("fall") ? 1 : 0;
                if (places.size() < MAX_PLACES) {
                    places.add(new Place(event.tick(), event.x(), event.z(), counted));
                }
            }
        }

        public TrialSummary build() {
            return new TrialSummary(
                    measurer.measures(), stop, new Respawns(falls, respawns - falls, List.copyOf(places)));
        }
    }

    public static final TrialSummary NONE = new Builder().build();

    /** More than one a second in the longest trial. */
    static final int MAX_PLACES = 10_000;
}
