package org.stridelab.server.participants;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stridelab.protocols.session.Cohort;

/** The cohort that a page shows, and the sizes of all three for its switch. */
public record CohortChoice(Cohort shown, Map<Cohort, Long> sizes) {
    /** Without a wish, the first cohort that has anybody in it. */
    public static CohortChoice of(Participants participants, String study, Optional<String> wish) {
        Map<Cohort, Long> sizes = new EnumMap<>(Cohort.class);
        Map<Cohort, Long> counted = participants.counts().getOrDefault(study, Map.of());
        Stream.of(Cohort.values()).forEach(cohort -> sizes.put(cohort, counted.getOrDefault(cohort, 0L)));
        Cohort shown = wish.map(Cohort::named)
                .or(() -> counted.keySet().stream().findFirst())
                .orElse(Cohort.REAL);
        return new CohortChoice(shown, sizes);
    }
}
