package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Person;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.study.ListWords;
import org.stridelab.protocols.study.Study;

/**
 * What the analysed participants were given under one protocol version.
 *
 * @param sessions the distinct stored plans, by the session's number
 * @param participants how many had a session under it
 */
record Plans(int version, Study study, SortedMap<Integer, List<List<Step>>> sessions, int participants) {
    /** One for each version that was run. While there are no data, what the study would give. */
    static List<Plans> of(Sample sample, List<Person> analysed) {
        Set<String> people = analysed.stream().map(Person::code).collect(Collectors.toSet());
        List<Plans> all = Stream.concat(
                        sample.laps().map(lap -> lap.attempt().session()),
                        sample.forms().map(CohortData.Form::session))
                .filter(session -> people.contains(session.participant()))
                .distinct()
                .collect(Collectors.groupingBy(CohortData.Session::protocolVersion, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(run -> stored(sample, run.getKey(), run.getValue()))
                .toList();
        return all.isEmpty() ? List.of(planned(sample)) : all;
    }

    String noun() {
        return study.hasPhases() ? "trial" : catalogue().firstTask().name();
    }

    Catalogue catalogue() {
        return study.catalogue();
    }

    Stream<Step.Trial> trials() {
        return sessions.values().stream().flatMap(List::stream).flatMap(Step::trialsIn);
    }

    /**
     * The first measured trial of each condition, in the design's order, or all of the trial list that it is in. Other trials
     * are described by how they differ.
     */
    List<Step.Trial> firstTrials() {
        Map<Map<String, String>, List<Step.Trial>> first = new HashMap<>();
        for (List<Step> steps : sessions.values().stream().flatMap(List::stream).toList()) {
            Map<Integer, ListWords> lists = ListWords.in(steps);
            Step.trialsIn(steps)
                    .filter(trial -> !trial.practice())
                    .forEach(trial -> first.computeIfAbsent(
                            trial.levels(),
                            unused -> Optional.ofNullable(lists.get(trial.number()))
                                    .map(ListWords::trials)
                                    .orElse(List.of(trial))));
        }
        return study.design().conditions().stream()
                .flatMap(condition -> first.getOrDefault(condition.levels(), List.of()).stream())
                .toList();
    }

    Stream<ListWords> lists() {
        return sessions.values().stream().flatMap(List::stream).flatMap(steps -> ListWords.in(steps).values().stream());
    }

    /** Within a version, a plan follows from the order and the session's number, so one of each is read. */
    private static Plans stored(Sample sample, int version, List<CohortData.Session> run) {
        SortedMap<Integer, List<List<Step>>> sessions = new TreeMap<>();
        Set<List<Object>> read = new HashSet<>();
        Set<String> people = new HashSet<>();
        for (CohortData.Session session : run) {
            people.add(session.participant());
            Person person = sample.person(session.participant()).orElseThrow();
            if (read.add(List.of(
                    session.number(), Optional.ofNullable(person.member().order())))) {
                sessions.computeIfAbsent(session.number(), unused -> new ArrayList<>())
                        .add(sample.data().plan(session));
            }
        }
        return new Plans(version, sample.data().protocol(version), sessions, people.size());
    }

    private static Plans planned(Sample sample) {
        Study study = sample.study();
        SortedMap<Integer, List<List<Step>>> sessions = new TreeMap<>();
        for (int session = 1; session <= study.sessions().count(); session++) {
            int number = session;
            sessions.put(
                    number,
                    study.coveringAssignments().stream()
                            .map(assignment -> study.stepsFor("", assignment, number))
                            .toList());
        }
        return new Plans(sample.version(), study, sessions, 0);
    }
}
