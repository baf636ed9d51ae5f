package org.stridelab.analysis.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.stridelab.analysis.publishing.PseudonymKey;
import org.stridelab.analysis.statistics.Apa;
import org.stridelab.analysis.statistics.Observation;
import org.stridelab.protocols.files.Prose;

/** How the results speak of particular people: in the console by their codes, and in a report only by their number. */
record ParticipantNames(Optional<PseudonymKey> key) {
    static final ParticipantNames NOBODY = new ParticipantNames(Optional.empty());

    /** Such as "P1 and P4", or "2 participants". */
    String inWords(List<String> labels) {
        return key.map(who -> Prose.list(
                        labels.stream().sorted(who.enrolment()).map(who::code).toList()))
                .orElseGet(() -> Prose.count(labels.size(), "participant"));
    }

    /** For a row that is about one of them. */
    String of(String label) {
        return key.map(who -> who.code(label)).orElse("A participant");
    }

    /** Of labels. */
    Comparator<String> order() {
        return key.map(PseudonymKey::enrolment).orElse(Comparator.naturalOrder());
    }

    /** Those with the same reason share a row. {@code reasons} are by label. */
    Block reasons(String caption, Map<String, String> reasons) {
        Map<String, List<String>> byReason = new TreeMap<>();
        reasons.forEach((label, why) ->
                byReason.computeIfAbsent(why, unused -> new ArrayList<>()).add(label));
        List<Block.Row> rows = new ArrayList<>();
        byReason.forEach((why, labels) -> rows.add(Block.Row.of(inCell(labels), why)));
        return new Block.Table(caption, List.of("Who", "Why"), 2, rows);
    }

    /** What the console says of each of a plot's dots. It stands beside the drawing, so a saved plot has none of it. */
    List<String> dots(List<Observation> dots) {
        return key.map(who -> dots.stream()
                        .map(dot -> who.code(dot.participant()) + ": " + Apa.number(dot.value()))
                        .toList())
                .orElse(List.of());
    }

    private String inCell(List<String> labels) {
        return key.map(who -> labels.stream()
                        .sorted(who.enrolment())
                        .map(label -> who.code(label)
                                + who.replacement(label)
                                        .map(code -> " (order taken over by " + code + ")")
                                        .orElse(""))
                        .collect(Collectors.joining(", ")))
                .orElseGet(() -> inWords(labels));
    }
}
