package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.SessionSplit;
import org.stridelab.protocols.study.Study;

/** The stored plans' steps, in their order. A stretch that is the same wherever it comes is told once. */
final class ProcedureWords {
    /** Which sessions or conditions a stretch was told of, by its words. */
    private static final class Stretches {
        private final Map<String, Set<String>> places = new LinkedHashMap<>();
        private final Set<String> all = new HashSet<>();

        private final Map<String, Set<String>> whose = new HashMap<>();
        private final Set<String> everybody = new HashSet<>();

        /** {@code who} tells apart participants whose steps can differ in one place, such as "in session 2". */
        void add(String place, String who, String words) {
            all.add(place);
            everybody.add(who);
            whose.computeIfAbsent(words, unused -> new TreeSet<>()).add(who);
            if (!words.isEmpty()) {
                places.computeIfAbsent(words, unused -> new TreeSet<>()).add(place);
            }
        }

        void tell(List<String> sentences, String lead, String everywhere, Function<Set<String>, String> somewhere) {
            places.forEach(
                    (words, where) -> sentences.add(lead + (where.equals(all) ? everywhere : somewhere.apply(where))
                            + ", participants " + who(words) + words + "."));
        }

        private String who(String words) {
            Set<String> some = whose.getOrDefault(words, everybody);
            return some.equals(everybody) ? "" : Prose.list(some) + " ";
        }
    }

    private final Plans plans;
    private final StepWords words;
    private final Stretches openings = new Stretches();
    private final Stretches conditions = new Stretches();
    private final Stretches gaps = new Stretches();
    private final Stretches closings = new Stretches();

    ProcedureWords(Plans plans) {
        this.plans = plans;
        words = new StepWords(plans);
        plans.sessions().forEach((number, ofSession) -> ofSession.forEach(steps -> split(number.toString(), steps)));
    }

    List<String> sentences() {
        SessionSplit split = plans.study().sessions();
        String each = split.count() > 1 ? "each session" : "the session";
        boolean several = plans.study().design().withinConditions().size() > 1;
        Function<Set<String>, String> sessions =
                numbers -> (numbers.size() > 1 ? "sessions " : "session ") + Prose.list(numbers);
        List<String> all = new ArrayList<>(split.count() > 1 ? List.of(sessions(split)) : List.of());
        openings.tell(all, "At the start of ", isWhole() ? each : sessions.apply(openings.all), sessions);
        conditions.tell(all, "In ", several ? "each condition" : "the main part", ProcedureWords::quoted);
        gaps.tell(all, "Between ", "conditions", numbers -> "the conditions of " + sessions.apply(numbers));
        closings.tell(all, "At the end of ", isWhole() ? each : sessions.apply(closings.all), sessions);
        afterStop().forEach(all::add);
        return StepWords.citedOnce(all);
    }

    /** As it would go after a stop in the last measured trial that skips the travel. */
    private List<String> afterStop() {
        Set<String> told = new LinkedHashSet<>();
        for (List<Step> steps :
                plans.sessions().values().stream().flatMap(Collection::stream).toList()) {
            Step.trialsIn(steps)
                    .filter(Step.Trial::skipsTravelAfterStop)
                    .reduce((earlier, later) -> later)
                    .ifPresent(stopped -> told.add(words.of(steps.stream()
                            .skip(steps.indexOf(stopped))
                            .filter(step -> step.followsStopAt(stopped.position()))
                            .toList())));
        }
        if (told.isEmpty()) {
            return List.of();
        }
        told.remove("");
        return List.of(
                "If a sickness rating stopped a trial, the ratings until then were kept, and the rest of that session was left out"
                        + (told.isEmpty()
                                ? "."
                                : ", except that participants still " + String.join(", or, in another session, ", told)
                                        + "."));
    }

    private static String quoted(Set<String> names) {
        return Prose.list(names.stream().map(Prose::quoted).toList());
    }

    private boolean isWhole() {
        return plans.sessions().size() == plans.study().sessions().count();
    }

    private void split(String session, List<Step> steps) {
        Study study = plans.study();
        String group = study.stepsVary() ? "in the group " + Prose.quoted(groupOf(steps)) : "";
        String when = study.stepsVary() && study.sessions().sharePositions() ? "in session " + session : "";
        int from = 0;
        for (int position : steps.stream()
                .mapToInt(ProcedureWords::positionOf)
                .filter(place -> place > 0)
                .distinct()
                .toArray()) {
            int[] own = IntStream.range(0, steps.size())
                    .filter(index -> positionOf(steps.get(index)) == position)
                    .toArray();
            List<Step> condition = steps.subList(own[0], own[own.length - 1] + 1);
            (from == 0 ? openings : gaps).add(session, group, words.of(steps.subList(from, own[0])));
            Optional<String> name =
                    Step.trialsIn(condition).map(Step.Trial::condition).findFirst();
            conditions.add(name.orElse(""), when, words.of(condition));
            from = own[own.length - 1] + 1;
        }
        closings.add(session, group, words.of(steps.subList(from, steps.size())));
    }

    private String groupOf(List<Step> steps) {
        Map<String, String> levels =
                Step.trialsIn(steps).findFirst().map(Step.Trial::levels).orElse(Map.of());
        return plans.study().design().groups().stream()
                .filter(group -> levels.entrySet().containsAll(group.levels().entrySet()))
                .map(Condition::name)
                .findFirst()
                .orElse("");
    }

    /** 0 for a step that belongs to no condition, or does not say. */
    private static int positionOf(Step step) {
        return step.visit(
                instructions -> 0,
                pause -> 0,
                asked -> asked.timing() == Timing.PRE || asked.timing() == Timing.POST
                        ? asked.occasion().position()
                        : 0,
                Step.Trial::position);
    }

    private String sessions(SessionSplit split) {
        return (split.areLevels() && plans.study().design().orderedConditions().size() == 1
                        ? "Participants came for "
                        : "The conditions were " + (split.repeats() ? "repeated in " : "spread over "))
                + Prose.spelled(split.count(), "session")
                + split.gapInWords().map(gap -> ", scheduled " + gap).orElse("") + ".";
    }
}
