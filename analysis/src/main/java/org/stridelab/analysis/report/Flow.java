package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.Attrition;
import org.stridelab.analysis.cohort.Participation;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.plots.FlowChart;
import org.stridelab.analysis.plots.PlotCaption;
import org.stridelab.protocols.files.Wording;

/** How many were enrolled, started and finished, and where the others went. */
final class Flow {
    private static final List<String> ATTRITION = List.of(
            "Condition",
            "Began it",
            "Time-outs",
            "Sickness stops",
            "Other stops",
            "Set aside by hand",
            "Left in or after it",
            "Replaced");

    private Flow() {}

    static List<Block> of(Sample sample, List<Attrition> attrition, ParticipantNames mentions) {
        Participation participation = new Participation(sample);
        List<Person> everybody = sample.everybody();
        List<Person> started = everybody.stream().filter(Person::hasStarted).toList();
        List<Person> finished = started.stream().filter(Person::hasFinished).toList();
        List<Person> complete = finished.stream()
                .filter(person -> participation.fateOf(person) == Participation.Fate.COMPLETE)
                .toList();
        List<FlowChart.Station> stations = List.of(
                station("Enrolled", everybody, started, participation),
                station("Started", started, finished, participation),
                station("Finished", finished, complete, participation),
                station("Finished with every condition", complete, complete, participation));
        List<Block> blocks = new ArrayList<>();
        blocks.add(
                new Block.Figure(
                        List.of(new Block.Plot(
                                "flow", FlowChart.of(stations, new PlotCaption("Participant flow", sample.marks())))),
                        "A measure is analysed for everybody who has it in every condition and has not left, finished or not."));
        blocks.add(attritionTable(sample, attrition));
        Map<String, String> reasons = new LinkedHashMap<>();
        everybody.stream()
                .filter(person -> person.hasLeft() || (person.hasStarted() && !participation.isAnalysed(person)))
                .forEach(person -> reasons.put(person.code(), participation.wordsOf(person, false)));
        if (!reasons.isEmpty()) {
            blocks.add(mentions.reasons("Left out, except of a worst-rank analysis", reasons));
        }
        if (sample.everybody().stream().anyMatch(Person::hasLeft)) {
            blocks.add(new Block.Remark("One who left after their last trial is in no condition's count."));
        }
        return blocks;
    }

    static Block attritionTable(Sample sample, List<Attrition> attrition) {
        List<Block.Row> rows = attrition.stream()
                .map(one -> Block.Row.of(
                        sample.nameOf(one.levels()),
                        one.began(),
                        one.timeOuts(),
                        one.sicknessStops(),
                        one.otherEndings(),
                        one.setAside(),
                        one.left(),
                        one.replaced()))
                .toList();
        return new Block.Table(
                "Attempts that do not count, and participants who left, by condition", ATTRITION, 1, rows);
    }

    private static FlowChart.Station station(
            String label, List<Person> reached, List<Person> wentOn, Participation participation) {
        Set<String> further = wentOn.stream().map(Person::code).collect(Collectors.toSet());
        List<Person> lost = reached.stream()
                .filter(person -> !further.contains(person.code()))
                .toList();
        List<String> losses = participation.byFate(lost).stream()
                .map(alike -> participation.wordsOf(alike.get(0), alike.size() > 1) + " (n = " + alike.size() + ")")
                .map(Wording::capitalised)
                .toList();
        return new FlowChart.Station(label + " (n = " + reached.size() + ")", losses);
    }
}
