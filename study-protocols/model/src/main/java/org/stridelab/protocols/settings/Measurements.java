package org.stridelab.protocols.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a descriptor declares of its events and their measures.
 *
 * @param clockStart the event before which nothing counts in a task's phase; empty if all of it counts
 * @param measures a task's include the common ones
 */
public record Measurements(
        List<Event> events,
        String clockStart,
        List<Measure> measures,
        List<Rows> rows,
        List<KeptApart> keptApart,
        List<Plot> plots) {
    /** A type of event, with the causes and values that it may have. */
    public record Event(String type, String description, List<String> causes, List<String> values, boolean published) {}

    /**
     * Parts of a phase that have a table of their own. Each runs from one event to another.
     *
     * @param entry what one of them is called
     * @param abandoned the event that ends one unfinished, if there is any
     * @param divides whether they follow one another through the phase; others are listed only once they are finished
     * @param named whether the cause of {@code from} is its name
     * @param measures those that divide a phase include the phase's
     */
    public record Rows(
            String name,
            String entry,
            String description,
            String from,
            String to,
            String abandoned,
            boolean divides,
            boolean named,
            List<Measure> measures) {}

    /** A setting that changes what the measures mean. {@code {}} stands for its value, and * in the words for any other. */
    public record KeptApart(String setting, String label, Map<String, String> words) {
        public String labelOf(String value) {
            return label.replace("{}", value);
        }

        public String wordsOf(String value) {
            return words.getOrDefault(value, words.getOrDefault("*", label)).replace("{}", value);
        }
    }

    /** The setting that gives a phase a fixed time. */
    public static final String DURATION_S = "trial.durationS";

    /** The engine's events, and the measures that every phase has. */
    public static Measurements common() {
        return MeasurementsReader.COMMON;
    }

    /** With the rows of the side tasks that run beside its phase, as far as their names are free. */
    public Measurements withRowsOf(List<Measurements> others) {
        Map<String, Rows> all = new LinkedHashMap<>();
        Stream.concat(Stream.of(this), others.stream())
                .flatMap(one -> one.rows.stream())
                .forEach(one -> all.putIfAbsent(one.name(), one));
        return new Measurements(events, clockStart, measures, List.copyOf(all.values()), keptApart, plots);
    }

    /** The rows that divide a task's phase, if any do. */
    public Optional<Rows> division() {
        return rows.stream().filter(Rows::divides).findFirst();
    }

    /** What is left for a phase that has a fixed time, or has none. Rows go with the last of their measures. */
    public Measurements given(boolean fixedTime) {
        UnaryOperator<List<Measure>> fitting = all -> all.stream()
                .filter(measure -> measure.when().stream()
                        .noneMatch(when -> when.key().equals(DURATION_S) && when.equal() == fixedTime))
                .toList();
        List<Rows> left = rows.stream()
                .filter(one ->
                        one.measures.isEmpty() || !fitting.apply(one.measures).isEmpty())
                .map(one -> new Rows(
                        one.name,
                        one.entry,
                        one.description,
                        one.from,
                        one.to,
                        one.abandoned,
                        one.divides,
                        one.named,
                        fitting.apply(one.measures)))
                .toList();
        return new Measurements(events, clockStart, fitting.apply(measures), left, keptApart, plots);
    }

    /** The settings that it speaks of. */
    Stream<String> settingKeys() {
        return Stream.concat(
                measures.stream().flatMap(measure -> measure.when().stream()).map(Phrasing.When::key),
                keptApart.stream().map(KeptApart::setting));
    }
}
