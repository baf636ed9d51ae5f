package org.stridelab.runtime.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Measurements;
import org.stridelab.runtime.locomotion.BodyView;

/** Stamps a trial's events with tick, time, stage and place. */
final class EventLog {
    private static final double APART_S = 0.5;

    private final BodyView body;
    private final Map<String, Double> lastTouchS = new TreeMap<>();
    private final List<TrialEvent> pending = new ArrayList<>();
    private int firstOfTick;
    private int tick;
    private double timeS;
    private int stage;
    private int count;
    private String partEnd = "";
    private int partsDone;

    EventLog(BodyView body) {
        this.body = body;
    }

    void beginTick(int number) {
        tick = number;
        timeS = Ticks.seconds(number);
        firstOfTick = pending.size();
    }

    /** Counts running into something once, however long the body then scrapes along it. */
    void collide(String with) {
        Double last = lastTouchS.put(with, timeS);
        if (last == null || timeS - last > APART_S) {
            add(EventTypes.COLLISION, with, Map.of());
        }
    }

    int count() {
        return count;
    }

    /** How many have not been drained. */
    int pending() {
        return pending.size();
    }

    void moveLastTo(int place) {
        pending.add(place, pending.remove(pending.size() - 1));
    }

    /** The running task's parts are the rows that divide its phase. */
    void countPartsOf(Descriptor task) {
        partEnd = task.measurements().division().map(Measurements.Rows::to).orElse("");
    }

    int partsDone() {
        return partsDone;
    }

    int stage() {
        return stage;
    }

    void add(String type, String cause, Map<String, Double> values) {
        Map<String, Double> rounded = new TreeMap<>(values);
        rounded.replaceAll((name, value) -> round(value));
        count++;
        partsDone += type.equals(partEnd) ? 1 : 0;
        Vector3dc at = body.groundPoint();
        pending.add(new TrialEvent(
                tick, round(timeS), type, stage, place(at.x()), place(at.y()), place(at.z()), cause, rounded));
    }

    /** The events since this was last called. */
    List<TrialEvent> drain() {
        List<TrialEvent> drained = List.copyOf(pending);
        pending.clear();
        firstOfTick = 0;
        return drained;
    }

    double timeS() {
        return timeS;
    }

    void setStage(int stage) {
        this.stage = stage;
    }

    /** Dates this tick's events to part of the way through it, so that times never run backward. */
    void backdate(double share) {
        timeS = Ticks.seconds(Math.max(0, tick - 1 + share));
        for (int i = firstOfTick; i < pending.size(); i++) {
            TrialEvent e = pending.get(i);
            pending.set(
                    i,
                    new TrialEvent(
                            e.tick(), round(timeS), e.type(), e.stage(), e.x(), e.y(), e.z(), e.cause(), e.values()));
        }
    }

    private static double round(double value) {
        // Adding 0 turns -0 into 0, which would otherwise differ from it.
        return Math.rint(value * 1e6) / 1e6 + 0;
    }

    private static double place(double metres) {
        return Frame.quantity(Frame.quantise(metres));
    }
}
