package org.stridelab.server.results;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.measures.TrialLayout;
import org.stridelab.analysis.measures.TrialMeasure;
import org.stridelab.protocols.files.Decimals;

/** The measures in the console's lists of trials: those that the trials' descriptors ask to have listed. */
@Component
public class TrialColumns {
    /** Those of any of these trials. */
    public List<TrialMeasure> of(List<RecentActivity.TrialLine> lines) {
        Set<String> seen = new HashSet<>();
        return lines.stream()
                .map(line -> line.summary().layout())
                .distinct()
                .flatMap(layout -> layout.listed().stream())
                .filter(column -> seen.add(column.column()))
                .toList();
    }

    public String heading(TrialMeasure column) {
        String unit = column.measure().unit();
        return (column.phase().isEmpty() ? "" : column.phase() + ": ")
                + column.measure().listing().orElseThrow().heading()
                + (unit.isEmpty() ? "" : " (" + unit + ")");
    }

    /** What a trial's phases and side tasks list of their own, in a line. */
    public String ofTasks(RecentActivity.TrialLine line) {
        TrialLayout layout = line.summary().layout();
        StringBuilder text = new StringBuilder();
        for (TrialMeasure column : layout.hasPhases() ? layout.listed() : List.<TrialMeasure>of()) {
            if (!column.measure().isCommon()) {
                int places = column.measure().listing().orElseThrow().places();
                line.summary()
                        .get(column)
                        .ifPresent(
                                value -> text.append(" · " + heading(column) + " " + Decimals.format(value, places)));
            }
        }
        return text.toString();
    }

    /** Whether the value is marked as not comparable. */
    public boolean isMarked(RecentActivity.TrialLine line, TrialMeasure column) {
        return line.summary().get(column).isPresent()
                && !column.measure().isComparable(line.attempt().trial().setup().settings());
    }

    /** What the marks mean; empty if there are none. */
    public String marks(List<RecentActivity.TrialLine> lines) {
        return of(lines).stream()
                .filter(column -> lines.stream().anyMatch(line -> isMarked(line, column)))
                .map(column -> heading(column) + " marked * are not comparable with other techniques': "
                        + String.join(", and ", column.measure().incomparable().values()) + ".")
                .collect(Collectors.joining(" "));
    }
}
