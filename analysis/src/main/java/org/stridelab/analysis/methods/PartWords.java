package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.stridelab.analysis.cohort.AnswerVariables;
import org.stridelab.analysis.cohort.Part;
import org.stridelab.analysis.cohort.Sample;
import org.stridelab.analysis.cohort.TrialVariables;
import org.stridelab.analysis.cohort.Variable;
import org.stridelab.analysis.cohort.Words;

/** Which values were kept apart, and which answers were scored again. */
final class PartWords {
    private PartWords() {}

    static List<String> of(Sample sample) {
        List<String> sentences = new ArrayList<>();
        List<Part> laps = TrialVariables.partsOf(sample);
        if (laps.size() > 1) {
            sentences.add("Laps were analysed in " + inWords(laps) + ".");
        }
        List<Variable> answers = AnswerVariables.of(sample);
        Map<List<String>, List<Variable>> alike = answers.stream()
                .filter(variable -> variable.basis().parts().size() > 1)
                .collect(Collectors.groupingBy(
                        variable -> namesOf(variable.basis().parts()), LinkedHashMap::new, Collectors.toList()));
        alike.forEach((parts, variables) -> sentences.add("Answers to "
                + Words.list(variables.stream()
                        .map(variable -> Words.quoted(variable.origin().instrument()))
                        .distinct()
                        .toList())
                + " were analysed in separate parts where they were not the same measure: " + String.join("; ", parts)
                + "."));
        answers.stream()
                .flatMap(variable -> variable.basis().rescored().stream())
                .distinct()
                .forEach(sentences::add);
        return sentences;
    }

    private static String inWords(List<Part> parts) {
        return Words.spelled(parts.size(), "separate part") + ": "
                + parts.stream()
                        .map(part -> part.setUp().words() + " (n = "
                                + part.participants().size() + ")")
                        .collect(Collectors.joining("; "));
    }

    private static List<String> namesOf(List<Part> parts) {
        return parts.stream().map(part -> part.setUp().words()).sorted().toList();
    }
}
