package org.stridelab.analysis.publishing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.stridelab.analysis.export.CohortData;

/** The way back from a {@link PublicCohort} to codes and recordings, for the console. Nothing that is downloaded gets one. */
public final class PseudonymKey {
    private final PublicCohort view;
    private final Map<String, Integer> enrolled = new HashMap<>();
    private final Map<String, String> takeovers;

    public PseudonymKey(CohortData data, Pseudonyms pseudonyms) {
        view = PublicCohort.of(data, pseudonyms);
        data.members().forEach(member -> enrolled.put(member.code(), enrolled.size()));
        takeovers = PublicCohort.takeovers(data);
    }

    public PublicCohort view() {
        return view;
    }

    public String code(String label) {
        return view.code(label);
    }

    /** Sorts labels as their participants enrolled. */
    public Comparator<String> enrolment() {
        return Comparator.comparingInt(label -> Objects.requireNonNull(enrolled.get(code(label))));
    }

    /** The code of the one who took over their order. */
    public Optional<String> replacement(String label) {
        return Optional.ofNullable(takeovers.get(code(label)));
    }

    /** The id under which one of the view's attempts is stored. */
    public UUID recording(CohortData.Attempt attempt) {
        return view.original(attempt).opening().attempt();
    }
}
