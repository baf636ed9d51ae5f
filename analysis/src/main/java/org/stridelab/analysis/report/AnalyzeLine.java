package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.statistics.Analysis;
import org.stridelab.analysis.statistics.Layout;

/** The {@code analyze} command that gives a variable's numbers from the download. */
final class AnalyzeLine {
    static final String TITLE = "Get these numbers from the download";

    private AnalyzeLine() {}

    static Optional<Block> of(Variable variable, Analysis analysis) {
        Layout layout = analysis.layout();
        Sample sample = variable.basis().part().sample();
        Variable.Origin origin = variable.origin();
        if (origin.column().isEmpty()) {
            return Optional.empty();
        }
        Set<String> outside = sample.outside().keySet();
        Set<Integer> versions = versionsOf(sample, person -> !outside.contains(person.code()));
        if (!Collections.disjoint(versions, versionsOf(sample, person -> outside.contains(person.code())))) {
            String advice =
                    "No command picks this sample. Delete the rows of those who are left out above, and use stridelab analyze.";
            return Optional.of(new Block.Fold(TITLE, List.of(new Block.Remark(advice))));
        }
        CohortData data = sample.data();
        ExportTable table = origin.table();
        List<String> words = new ArrayList<>(List.of(
                "stridelab",
                "analyze",
                String.join("-", data.study(), data.cohort().label(), table.label()) + ".csv",
                "--value",
                table.nameOf(origin.column(), data)));
        BiConsumer<String, Object> where =
                (column, value) -> words.addAll(List.of("--where", table.nameOf(column, data) + "=" + value));
        origin.where().forEach(where);
        variable.basis().part().labels().forEach(label -> where.accept("part", label));
        if (!outside.isEmpty()) {
            versions.forEach(version -> where.accept("protocol_version", version));
        }
        if (!layout.within().isEmpty()) {
            words.addAll(List.of("--within", String.join(",", layout.within())));
        }
        if (!layout.between().isEmpty()) {
            words.addAll(List.of("--between", String.join(",", layout.between())));
        }
        if (analysis.incomplete()) {
            words.add("--incomplete");
        }
        Block remark = new Block.Remark(
                "It takes levels in the file's order, so a pair may be turned round. That changes signs, U and V, but no p.");
        return Optional.of(new Block.Fold(TITLE, List.of(new Block.Command(String.join(" ", words)), remark)));
    }

    private static Set<Integer> versionsOf(Sample sample, Predicate<Person> whose) {
        return sample.everybody().stream()
                .filter(whose)
                .flatMap(person -> person.versions().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
