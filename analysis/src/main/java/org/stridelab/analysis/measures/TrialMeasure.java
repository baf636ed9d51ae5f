package org.stridelab.analysis.measures;

import java.util.Optional;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Measure;

/**
 * A measure as a column of the trials table.
 *
 * @param phase the label of the phase that it is of, such as "reach2"; empty if it is of the whole trial
 */
public record TrialMeasure(String phase, Measure measure) {
    public String column() {
        return phase.isEmpty() ? measure.name() : phase + "_" + measure.name();
    }

    /** The column that says whether a row's value can be compared with other techniques', if there is one. */
    public Optional<String> comparableColumn() {
        return Optional.of(column() + "_comparable")
                .filter(unused -> !measure.incomparable().isEmpty());
    }

    /** The column that says in place of "counted" whether a row's value counts, if there is one. */
    public Optional<String> countedColumn() {
        return Optional.of(column() + "_counted").filter(unused -> measure.afterStop());
    }

    /** Whether a trial's phases and settings let it have a value. */
    public boolean canHaveValue(TrialSetup setup) {
        if (phase.isEmpty()) {
            return measure.canHaveValue(setup.settings());
        }
        int place = TrialLayout.labels(setup).indexOf(phase);
        return place >= 0
                && measure.canHaveValue(
                        setup.settings().with(setup.phases().get(place).settings()));
    }
}
