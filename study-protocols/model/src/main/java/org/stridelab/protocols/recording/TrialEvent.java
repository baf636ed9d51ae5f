package org.stridelab.protocols.recording;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.messages.Messages;

/**
 * Something that happened in a trial. Measures are made from these alone.
 *
 * @param timeS seconds since the first tick, without pauses; a task may interpolate it within the tick
 * @param type one of {@link EventTypes}, or a technique's own
 * @param stage the running part of the phase from 1, or 0 if there is none
 * @param x with {@code y} and {@code z}, the body's ground point in the world
 * @param cause a word or two where the type has any; else empty
 */
public record TrialEvent(
        int tick,
        double timeS,
        String type,
        int stage,
        double x,
        double y,
        double z,
        String cause,
        Map<String, Double> values) {
    public static final int LONGEST_CAUSE = 200;

    /** The server refuses more. Attempts that an earlier release stored can have millions. */
    public static final int MAX_PER_ATTEMPT = 100_000;

    private static final double LARGEST = 1e8;

    public TrialEvent {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
        if (tick < 0 || timeS < 0 || stage < 0 || stage > 1000) {
            throw new IllegalArgumentException("an event's tick, time or stage is out of range");
        }
        if (type.isEmpty() || type.length() > 40 || cause.length() > LONGEST_CAUSE || values.size() > 32) {
            throw new IllegalArgumentException("an event's type is empty, or the event is too long");
        }
        requireInRange(timeS);
        requireInRange(x);
        requireInRange(y);
        requireInRange(z);
        values.values().forEach(TrialEvent::requireInRange);
    }

    private static void requireInRange(double number) {
        if (!(Math.abs(number) < LARGEST)) {
            throw new IllegalArgumentException("an event holds a number that is out of range");
        }
    }

    /** A value by name; NaN where the event has none. */
    public double value(String name) {
        return values.getOrDefault(name, Double.NaN);
    }

    /** The length of the pause that this event ends, or 0. */
    public double endedPauseS() {
        return type.equals(EventTypes.RESUME) ? values.getOrDefault(EventTypes.PAUSED_S, 0.0) : 0;
    }

    /** The cause and the values as one JSON object; empty where there are none. */
    public String detail() {
        List<String> members = new ArrayList<>();

        if (!cause.isEmpty()) {
            members.add("\"cause\":" + Messages.toText(cause));
        }
        values.forEach((name, value) -> members.add(Messages.toText(name) + ":" + Decimals.format(value)));
        return members.isEmpty() ? "" : "{" + String.join(",", members) + "}";
    }
}
