package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Attrition;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.analysis.plots.FlowChart;
import org.stridelab.analysis.plots.Imprint;

/** How many were enrolled, started and finished, and where the others went. */
final class Flow {
    private Flow() {}

    static List<Block> of(Sample sample, List<Attrition> attrition, Mentions mentions) {
        List<Person> finished = sample.people().stream()
                .filter(person -> person.member().status().equals("finished"))
                .toList();
        List<Person> partial = finished.stream()
                .filter(person -> !hasEveryCondition(sample, person))
                .toList();
        List<FlowChart.Station> stations = List.of(
                new FlowChart.Station(
                        "Enrolled (n = " + sample.everybody().size() + ")",
                        tally(sample.everybody().stream()
                                .filter(person -> !person.hasStarted())
                                .map(person -> person.hasLeft()
                                        ? person.member().status() + " before starting"
                                        : "not started"))),
                new FlowChart.Station(
                        "Started (n = "
                                + (sample.people().size() + sample.outside().size()) + ")",
                        tally(Stream.concat(
                                sample.outside().values().stream(),
                                sample.people().stream()
                                        .filter(person ->
                                                !person.member().status().equals("finished"))
                                        .map(person -> person.hasLeft()
                                                ? person.member().status()
                                                : "not yet finished")))),
                new FlowChart.Station(
                        "Finished (n = " + finished.size() + ")",
                        tally(partial.stream().map(person -> "a condition has no counted trial"))),
                new FlowChart.Station(
                        "With every condition (n = " + (finished.size() - partial.size()) + ")", List.of()));
        List<Block> blocks = new ArrayList<>();
        blocks.add(
                new Block.Figure(
                        List.of(new Block.Plot(
                                "flow", FlowChart.of(stations, new Imprint("Participant flow", sample.marks())))),
                        "A measure is analysed for everybody who has it in every condition and has not left, finished or not."));
        blocks.add(attritionTable(sample, attrition));
        Map<String, String> reasons = new LinkedHashMap<>();
        sample.everybody().stream()
                .filter(Person::hasLeft)
                .forEach(person -> reasons.put(person.code(), person.departure()));
        sample.outside().forEach(reasons::putIfAbsent);
        if (!reasons.isEmpty()) {
            blocks.add(mentions.reasons("Left out of every analysis", reasons));
        }
        if (sample.everybody().stream().anyMatch(Person::hasLeft)) {
            blocks.add(new Block.Remark("One who left after their last trial is in no condition's count."));
        }
        return blocks;
    }

    static Block attritionTable(Sample sample, List<Attrition> attrition) {
        return new Block.Table(
                "Unfinished attempts, and participants who left, by condition",
                List.of(
                        "Condition",
                        "Began it",
                        "Time-outs",
                        "Sickness stops",
                        "Other stops",
                        "Left in it",
                        "Replaced"),
                1,
                attrition.stream()
                        .map(one -> Stream.concat(
                                        Stream.of(sample.nameOf(one.levels())),
                                        LongStream.of(
                                                        one.began(),
                                                        one.timeOuts(),
                                                        one.sicknessStops(),
                                                        one.otherEndings(),
                                                        one.left(),
                                                        one.replaced())
                                                .mapToObj(Long::toString))
                                .toList())
                        .map(cells -> new Block.Row(cells, Optional.empty()))
                        .toList());
    }

    private static boolean hasEveryCondition(Sample sample, Person person) {
        return person.counted().map(lap -> lap.trial().levels()).distinct().count()
                == sample.study().design().withinConditions().size();
    }

    private static List<String> tally(Stream<String> reasons) {
        return reasons
                .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> Words.capitalised(entry.getKey()) + " (n = " + entry.getValue() + ")")
                .toList();
    }
}
