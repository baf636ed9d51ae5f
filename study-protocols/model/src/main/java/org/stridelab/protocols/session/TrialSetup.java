package org.stridelab.protocols.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/**
 * All that a trial's outcome depends on, besides its inputs.
 *
 * @param courseSha256 the hash of its world
 * @param phases none for a trial that is one run of the catalogue's first task
 */
public record TrialSetup(
        Settings settings,
        String courseSha256,
        long seed,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Phase> phases,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Phase> sideTasks) {
    /** A trial without phases. */
    public static TrialSetup of(Settings settings, String courseSha256, long seed) {
        return new TrialSetup(settings, courseSha256, seed, List.of(), List.of());
    }

    public TrialSetup with(Settings others) {
        return new TrialSetup(others, courseSha256, seed, phases, sideTasks);
    }

    /** Its phases in their order. A trial without any has one, of the catalogue's first task. */
    public List<Phase> phasesIn(Catalogue catalogue) {
        return phases.isEmpty()
                ? List.of(new Phase(catalogue.firstTask().name(), "", Settings.NONE, Map.of()))
                : phases;
    }

    /** The same, and then its side tasks. */
    public Stream<Phase> allPhases(Catalogue catalogue) {
        return Stream.concat(phasesIn(catalogue).stream(), sideTasks.stream());
    }
}
