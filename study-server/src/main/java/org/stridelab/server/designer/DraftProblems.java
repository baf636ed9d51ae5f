package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.files.Wording;

/** A draft's forms, with each problem that the study file's reader found put beside its field. */
final class DraftProblems {
    /** @param path the field or part that shows it */
    record Finding(Section section, String path, String where, String message) {}

    private record Holder(
            Section section, String path, String inFile, String where, List<String> errors, boolean isField) {
        boolean holds(String place) {
            return place.equals(inFile) || place.startsWith(inFile + ".") || place.startsWith(inFile + "[");
        }
    }

    private static final Pattern LINE = Pattern.compile("\\[(\\d{1,6})].*");
    private static final Pattern TYPED_NUMBER = Pattern.compile("not the text \"(" + Typed.AMBIGUOUS + ")\"$");
    /** The reader speaks of a file, and the researcher sees a form. */
    private static final List<Map.Entry<String, String>> REWORDINGS = List.of(
            Map.entry("^is missing; it must be (text, in quotes|a list, in \\[ ])$", "fill this in"),
            Map.entry("^is missing; it must be", "fill this in with"),
            Map.entry(
                    "must be true for a trial outside eachCondition, which has no condition",
                    "trials outside the conditions must be practice"),
            Map.entry("add it to this study's questionnaires", "add it under Questionnaires"),
            Map.entry("^(cross|give) ", "the factors $1 "),
            Map.entry("not the text \"", "not \""));

    private final Map<Section, Group> forms = new EnumMap<>(Section.class);
    private final List<Finding> all = new ArrayList<>();

    DraftProblems(FormSource sheet, List<Problem> problems) {
        List<Holder> holders = new ArrayList<>();
        for (Section section : Section.values()) {
            Group form = section.form(sheet);
            forms.put(section, form);
            (problems.isEmpty() ? Stream.<Group>empty() : form.all()).forEach(group -> {
                group.controls()
                        .forEach(control -> holders.add(new Holder(
                                section,
                                control.name(),
                                control.place().pathInFile(),
                                group.nameOf(control),
                                control.errors(),
                                true)));
                if (!group.path().isEmpty()) {
                    String where = group.name().isEmpty() ? group.title() : Wording.capitalised(group.name());
                    holders.add(new Holder(
                            section, group.path(), group.place().pathInFile(), where, group.errors(), false));
                }
            });
        }
        for (Problem problem : problems) {
            Holder holder = holders.stream()
                    .filter(candidate -> candidate.holds(problem.place()))
                    .max(Comparator.<Holder>comparingInt(
                                    candidate -> candidate.inFile().length())
                            .thenComparing(Holder::isField))
                    .orElseGet(() -> new Holder(Section.REVIEW, "", "", problem.place(), new ArrayList<>(), false));
            Matcher line =
                    LINE.matcher(problem.place().substring(holder.inFile().length()));
            String message = problem.message().contains(References.REMOVED)
                    ? "What is marked “removed” is no longer in the study. Untick it, or choose another."
                    : (holder.isField() && line.matches()
                                    ? "Entry " + (Integer.parseInt(line.group(1)) + 1) + ": "
                                    : "")
                            + reworded(problem.message());
            holder.errors().add(message);
            all.add(new Finding(holder.section(), holder.path(), holder.where(), message));
        }
    }

    Group form(Section section) {
        return Objects.requireNonNull(forms.get(section));
    }

    public List<Finding> all() {
        return all;
    }

    public List<Finding> of(Section section) {
        return all.stream().filter(finding -> finding.section() == section).toList();
    }

    private static String reworded(String message) {
        Matcher number = TYPED_NUMBER.matcher(message);
        if (number.find()) {
            String typed = number.group(1);
            String decimal = Typed.text(Typed.number(typed.replace(',', '.') + "0"));
            return "Write " + typed.replaceAll("[.,]", "") + " or " + decimal + "; " + typed + " could mean either.";
        }
        String words = message;
        for (Map.Entry<String, String> rewording : REWORDINGS) {
            words = words.replaceFirst(rewording.getKey(), rewording.getValue());
        }
        // A setting's key keeps its case.
        return (words.matches("(?s)\\S+\\.\\S.*") ? words : Wording.capitalised(words))
                + (words.matches("(?s).*[?.)]") ? "" : ".");
    }
}
