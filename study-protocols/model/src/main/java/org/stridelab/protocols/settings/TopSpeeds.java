package org.stridelab.protocols.settings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The top speeds of techniques that are compared, where they are not known to be the same.
 *
 * @param byTechnique such as "8 m/s", "5 m/s or 10 m/s", "unlimited" or "unknown"
 * @param known whether every technique's descriptor gives its own
 */
public record TopSpeeds(Map<String, String> byTechnique, boolean known) {
    /** A technique with resolved settings. */
    public record Use(Descriptor technique, Settings settings) {
        public static Use of(Catalogue catalogue, Settings settings) {
            Settings resolved = catalogue.complete(settings);
            return new Use(catalogue.technique(resolved.choice(Catalogue.TECHNIQUE)), resolved);
        }
    }

    /** Plugins that were each run at the same few speeds are equal. */
    public static Optional<TopSpeeds> unequal(List<Use> compared, Function<Descriptor, String> name) {
        Map<String, SortedMap<Double, String>> tops = new LinkedHashMap<>();
        for (Use use : compared) {
            Descriptor technique = use.technique();
            Settings settings = use.settings();
            tops.computeIfAbsent(name.apply(technique), unused -> new TreeMap<>())
                    .put(technique.topSpeedMps(settings), technique.topSpeedInWords(settings));
        }
        Map<String, String> words = new LinkedHashMap<>();
        tops.forEach((technique, speeds) -> words.put(technique, String.join(" or ", speeds.values())));
        boolean known = tops.values().stream().noneMatch(speeds -> speeds.containsKey(Double.NaN));
        return words.size() < 2 || (known && Set.copyOf(words.values()).size() == 1)
                ? Optional.empty()
                : Optional.of(new TopSpeeds(words, known));
    }
}
