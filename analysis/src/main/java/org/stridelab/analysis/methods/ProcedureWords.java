package org.stridelab.analysis.methods;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.SessionSplit;

/** The stored plans' steps, in their order. A stretch that is the same wherever it comes is told once. */
final class ProcedureWords {
    /** Which sessions or conditions a stretch was told of, by its words. */
    private static final class Stretches {
        private final Map<String, Set<String>> places = new LinkedHashMap<>();
        private final Set<String> all = new HashSet<>();

        void add(String place, String words) {
            all.add(place);
            if (!words.isEmpty()) {
                places.computeIfAbsent(words, unused -> new TreeSet<>()).add(place);
            }
        }

        Stream<String> sentences(String everywhere, Function<Set<String>, String> somewhere) {
            return places.entrySet().stream()
                    .map(told -> (told.getValue().equals(all) ? everywhere : somewhere.apply(told.getValue()))
                            + ", participants " + told.getKey() + ".");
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
                numbers -> (numbers.size() > 1 ? "sessions " : "session ") + Words.list(numbers);
        return StepWords.citedOnce(Stream.of(
                        split.count() > 1 ? Stream.of(sessions(split)) : Stream.<String>empty(),
                        openings.sentences(
                                "At the start of " + (isWhole() ? each : sessions.apply(openings.all)),
                                numbers -> "At the start of " + sessions.apply(numbers)),
                        conditions.sentences(
                                several ? "In each condition" : "In the main part",
                                names -> "In "
                                        + Words.list(names.stream()
                                                .map(Words::quoted)
                                                .toList())),
                        gaps.sentences(
                                "Between conditions",
                                numbers -> "Between the conditions of " + sessions.apply(numbers)),
                        closings.sentences(
                                "At the end of " + (isWhole() ? each : sessions.apply(closings.all)),
                                numbers -> "At the end of " + sessions.apply(numbers)))
                .flatMap(stream -> stream)
                .toList());
    }

    private boolean isWhole() {
        return plans.sessions().size() == plans.study().sessions().count();
    }

    private void split(String session, List<Step> steps) {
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
            (from == 0 ? openings : gaps).add(session, words.of(steps.subList(from, own[0])));
            conditions.add(
                    Step.trialsIn(condition)
                            .map(Step.Trial::condition)
                            .findFirst()
                            .orElse(""),
                    words.of(condition));
            from = own[own.length - 1] + 1;
        }
        closings.add(session, words.of(steps.subList(from, steps.size())));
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

    private static String sessions(SessionSplit split) {
        return "The conditions were " + (split.repeats() ? "repeated in " : "spread over ")
                + Words.spelled(split.count(), "session")
                + (split.leastGap().isZero()
                        ? "."
                        : ", scheduled at least "
                                + Decimals.format(split.leastGap().toSeconds() / 3600.0, 2) + " h apart.");
    }
}
