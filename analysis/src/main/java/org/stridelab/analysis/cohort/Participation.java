package org.stridelab.analysis.cohort;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.protocols.session.Step;

/** Where each participant of a cohort ended up. The Methods and the flow chart both count from this. */
public final class Participation {
    /** Why somebody does not have every condition. */
    public enum Fate {
        LEFT,
        OUTSIDE,
        NOT_STARTED,
        STOPPED_FOR_SICKNESS,
        UNFINISHED,
        /** As after a repeat was asked for, or before the last questionnaire. */
        UNFINISHED_WITH_EVERY_CONDITION,
        LACKS_A_CONDITION,
        /** They finished, with a counted trial in every condition. */
        COMPLETE
    }

    private final Sample sample;
    private final Map<String, String> outside;
    private final Set<String> withData = new HashSet<>();

    public Participation(Sample sample) {
        this.sample = sample;
        outside = sample.outside();
        sample.laps().filter(Lap::counted).map(Lap::participant).forEach(withData::add);
        sample.forms()
                .filter(form -> form.counted()
                        && form.answers().values().stream()
                                .anyMatch(answer -> !answer.text().isEmpty()))
                .forEach(form -> withData.add(form.participant()));
        sample.data().ratings().stream()
                .filter(CohortData.Rating::counted)
                .forEach(rating -> withData.add(rating.attempt().participant()));
    }

    /** Those who are in the scope, have not left, and have anything that counts. */
    public List<Person> analysed() {
        return sample.people().stream().filter(this::isAnalysed).toList();
    }

    public boolean isAnalysed(Person person) {
        return !person.hasLeft() && !outside.containsKey(person.code()) && withData.contains(person.code());
    }

    public Fate fateOf(Person person) {
        if (person.hasLeft()) {
            return Fate.LEFT;
        }
        if (outside.containsKey(person.code())) {
            return Fate.OUTSIDE;
        }
        if (!person.hasStarted()) {
            return Fate.NOT_STARTED;
        }
        boolean hasAll = person.counted().map(Lap::levels).distinct().count()
                == sample.requiredTrials(person).stream()
                        .map(Step.Trial::levels)
                        .distinct()
                        .count();
        if (!person.hasFinished()) {
            boolean sick = person.laps().stream()
                    .max(Comparator.comparing(lap -> lap.attempt().opening().startByServersClock()))
                    .filter(Lap::sicknessStop)
                    .isPresent();
            return sick ? Fate.STOPPED_FOR_SICKNESS : hasAll ? Fate.UNFINISHED_WITH_EVERY_CONDITION : Fate.UNFINISHED;
        }
        return hasAll ? Fate.COMPLETE : Fate.LACKS_A_CONDITION;
    }

    /** Those whose fate has the same words, together. */
    public List<List<Person>> byFate(List<Person> people) {
        return List.copyOf(people.stream()
                .collect(Collectors.groupingBy(
                        person -> fateOf(person).name() + wordsOf(person, false), TreeMap::new, Collectors.toList()))
                .values());
    }

    /** Their fate in words that can follow "who". */
    public String wordsOf(Person person, boolean plural) {
        String was = plural ? "were" : "was";
        return switch (fateOf(person)) {
            case LEFT -> departure(person.member(), was);
            case OUTSIDE -> Objects.requireNonNull(outside.get(person.code()));
            case NOT_STARTED -> "did not start";
            case STOPPED_FOR_SICKNESS -> "stopped for sickness";
            case UNFINISHED -> "did not finish";
            case UNFINISHED_WITH_EVERY_CONDITION ->
                "had a counted " + sample.noun() + " in every condition without finishing the last session";
            case LACKS_A_CONDITION -> "finished with at least one condition missing";
            case COMPLETE -> "finished with every condition";
        };
    }

    private static String departure(CohortData.Member member, String was) {
        String how = switch (member.status()) {
            case "withdrawn" -> "withdrew";
            case "excluded" -> was + " excluded";
            default -> "had their data erased";
        };
        String when = switch (member.reached()) {
            case ENROLLED -> " before starting";
            case STARTED -> " before finishing";
            case FINISHED -> " after finishing";
            case UNKNOWN -> " at an unrecorded point";
        };
        return how + when + (member.cause() == null ? "" : " (" + member.cause().words() + ")");
    }
}
