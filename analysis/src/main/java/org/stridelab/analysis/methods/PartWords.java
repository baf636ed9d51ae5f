package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.AnswerVariables;
import org.stridelab.analysis.cohort.Part;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.TrialVariables;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.export.SetUp;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;

/** Which values were kept apart, what a change is, and which answers were scored again. */
final class PartWords {
    private PartWords() {}

    static List<String> of(Sample sample) {
        List<String> sentences = new ArrayList<>();
        String noun = sample.noun();
        List<Part> laps = TrialVariables.partsOf(sample);
        if (laps.size() > 1) {
            sentences.add(Wording.capitalised(noun) + "s were analysed in " + inWords(laps) + ".");
        }
        List<Variable> answers = AnswerVariables.of(sample);
        Map<String, Set<SetUp.Aspect>> aspects = new LinkedHashMap<>();
        answers.stream()
                .filter(variable -> variable.basis().parts().size() > 1)
                .forEach(variable -> aspects.computeIfAbsent(variable.origin().instrument(), unused -> new TreeSet<>())
                        .addAll(SetUp.differences(
                                variable.basis().parts().stream().map(Part::setUp))));
        Map<Set<SetUp.Aspect>, List<String>> alike = new LinkedHashMap<>();
        aspects.forEach((instrument, differing) ->
                alike.computeIfAbsent(differing, unused -> new ArrayList<>()).add(Prose.quoted(instrument)));
        alike.forEach((differing, instruments) -> sentences.add("Answers to " + Prose.list(instruments)
                + " were analysed separately where they differed in "
                + Prose.list(
                        differing.stream().map(aspect -> inWords(aspect, noun)).toList()) + "."));
        if (answers.stream().anyMatch(variable -> variable.origin().column().equals("change"))) {
            sentences.add(
                    "A change is a score less the same participant's baseline: the one just before that condition's "
                            + noun + "s, or else the one at the start of the session or of the study.");
        }
        answers.stream()
                .flatMap(variable -> variable.basis().rescored().stream())
                .distinct()
                .forEach(sentences::add);
        return sentences;
    }

    private static String inWords(List<Part> parts) {
        return Prose.spelled(parts.size(), "separate part") + ": "
                + parts.stream()
                        .map(part -> part.setUp().words() + " (n = "
                                + part.participants().size() + ")")
                        .collect(Collectors.joining("; "));
    }

    private static String inWords(SetUp.Aspect aspect, String trial) {
        return switch (aspect) {
            case COURSE -> "the course";
            case TASK -> "the task";
            case DISPLAY -> "the display";
            case BUILD -> "the plug-in's build";
            case QUESTIONS -> "the questions";
            case TURN -> "how often they had been asked since the last " + trial;
        };
    }
}
