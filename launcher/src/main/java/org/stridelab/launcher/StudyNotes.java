package org.stridelab.launcher;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.stridelab.analysis.measures.Measures;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.TopSpeeds;
import org.stridelab.protocols.study.Condition;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.LikelySlips;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;
import org.stridelab.runtime.legs.Rigs;

/** What is valid in a study, but more often a mistake than meant. */
final class StudyNotes {
    static final String TELEPORT_COINS =
            "A teleport takes coins only where it lands, so its coin counts are not comparable with other techniques'.";

    private static final Set<String> READ_AS_MISSING = Set.of("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None");

    private StudyNotes() {}

    static List<String> on(Study study, Rigs rigs) {
        Set<String> notes = new LinkedHashSet<>();
        twins(study).ifPresent(notes::add);
        unequalSpeeds(study).ifPresent(notes::add);
        study.design().factors().stream()
                .flatMap(factor -> factor.levels().stream().map(Factor.Level::name))
                .filter(READ_AS_MISSING::contains)
                .forEach(name ->
                        notes.add("R or pandas read the level " + Wording.quote(name) + " as a missing value."));

        notes.addAll(LikelySlips.in(study));
        notes.addAll(PrivateItems.guessedIn(study));
        Set<Boolean> coinRules = new HashSet<>();
        Map<String, Course> courses = new HashMap<>();
        study.courseFiles()
                .forEach((hash, file) ->
                        courses.put(hash, CourseFile.read(hash, file.getBytes(StandardCharsets.UTF_8))));
        for (Step.Trial trial : study.trials().toList()) {
                    ReachabilityCheck.on(
                                    Objects.requireNonNull(
                                            courses.get(trial.setup().courseSha256())),
                                    study.catalogue(),
                                    trial.setup().settings())
                            .forEach(notes::add);
                    missingRig(trial.setup().settings(), rigs).ifPresent(notes::add);
                    if (!trial.practice()) {
                        coinRules.add(Measures.areCoinsComparable(trial.setup().settings())); } }
        if (coinRules.size() > 1) {
            notes.add(TELEPORT_COINS);
        }
        return List.copyOf(notes);
    }

    private static Optional<String> unequalSpeeds(Study study) {
        return TopSpeeds.unequal(
                        study.design().conditions().stream()
                                .map(condition -> TopSpeeds.Use.of(
                                        study.catalogue(), study.settings().with(condition.settings())))
                                .toList(),
                        Descriptor::name)
                .map(tops -> "The techniques' top speeds "
                        + (tops.known() ? "differ, and so will" : "may differ, and so may") + " their times: "
                        + tops.byTechnique().entrySet().stream()
                                .map(top -> top.getKey() + " " + top.getValue())
                                .collect(Collectors.joining(", "))
                        + ".");
    }

    private static Optional<String> twins(Study study) {
        Map<Settings, String> seen = new HashMap<>();
        for (Condition condition : study.design().conditions()) {
            String twin = seen.putIfAbsent(study.settings().with(condition.settings()), condition.name());
            if (twin != null) {
                return Optional.of("The conditions " + Wording.quote(twin) + " and " + Wording.quote(condition.name())
                        + " have the same settings.");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> missingRig(Settings settings, Rigs rigs) {
        try {
            rigs.require(settings);
            return Optional.empty();
        } catch (IllegalStateException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
