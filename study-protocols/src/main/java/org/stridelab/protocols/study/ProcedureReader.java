package org.stridelab.protocols.study;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.QuestionnaireReader;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;

/** Reads the "procedure" of a study file, and the keys that go with it. */
final class ProcedureReader {
    private static final int LONGEST_TEXT = 4000;
    private static final int USUAL_MOST_TIMED_LAPS = 20;

    private final Catalogue catalogue;
    private final List<Factor> factors;
    private final @Nullable Design design;
    private final Map<String, Questionnaire> own;

    private ProcedureReader(
            Catalogue catalogue, List<Factor> factors, @Nullable Design design, Map<String, Questionnaire> own) {
        this.catalogue = catalogue;
        this.factors = factors;
        this.design = design;
        this.own = own;
    }

    /** The design is null where the factors had problems. */
    static Procedure read(JsonField root, Catalogue catalogue, List<Factor> factors, @Nullable Design design) {
        Map<String, Questionnaire> own = QuestionnaireReader.read(root.get("questionnaires"));
        return new Procedure(
                new ProcedureReader(catalogue, factors, design, own).phases(root.get("procedure")),
                SessionSplit.read(root.get("sessions"), design),
                Consent.read(root.get("consent")),
                own,
                QuestionnaireReader.statedPrivacy(root.get("questionnaires")));
    }

    private Map<Procedure.Phase, List<Procedure.Part>> phases(JsonField field) {
        Map<Procedure.Phase, List<Procedure.Part>> phases = new EnumMap<>(Procedure.Phase.class);
        phases.put(Procedure.Phase.EACH_CONDITION, Procedure.ONE_LAP);
        if (!field.isPresent()
                || !field.expectObject(Stream.of(Procedure.Phase.values())
                        .map(phase -> phase.key)
                        .toArray(String[]::new))) {
            return phases;
        }
        for (Procedure.Phase phase : Procedure.Phase.values()) {
            JsonField list = field.get(phase.key);
            if (!list.isPresent()) {
                continue;
            }
            int before = field.problems().count();
            List<Procedure.Part> parts = list.items(0, 50).stream()
                    .flatMap(entry -> part(entry, phase).stream())
                    .toList();
            phases.put(phase, parts);
            if (phase == Procedure.Phase.EACH_CONDITION
                    && field.problems().count() == before
                    && parts.stream()
                            .noneMatch(part -> part instanceof Procedure.Trials trials && !trials.practice())) {
                list.reject("needs a trial that is not practice, or nothing would be measured");
            }
        }
        return phases;
    }

    private Optional<Procedure.Part> part(JsonField entry, Procedure.Phase phase) {
        if (!entry.isObject()) {
            entry.expectObject();
            return Optional.empty();
        }
        String type = entry.get("type")
                .choice(List.of("instructions", "trial", "break", "questionnaire", "ranking", "debrief"));
        return switch (type) {
            case "instructions", "debrief" -> Optional.of(reading(entry, type));
            case "break" -> {
                entry.expectObject("type", "durationS");
                yield Optional.of(new Procedure.Fixed(
                        new Step.Break(entry.get("durationS").number(1, 7200))));
            }
            case "trial" -> Optional.of(trials(entry, phase == Procedure.Phase.EACH_CONDITION));
            case "questionnaire" -> asking(entry);
            case "ranking" -> Optional.of(ranking(entry, phase));
            default -> Optional.empty();
        };
    }

    private static Procedure.Part reading(JsonField entry, String type) {
        entry.expectObject("type", "text", "place");
        String text = entry.get("text").text(LONGEST_TEXT);
        boolean debrief = type.equals(Instruments.DEBRIEF);
        return isInBrowser(entry, debrief)
                ? new Procedure.Asking(
                        new Questionnaire(
                                type, debrief ? "About this study" : "Instructions", text, List.of(), List.of()),
                        true)
                : new Procedure.Fixed(new Step.Instructions(text));
    }

    private Optional<Procedure.Part> asking(JsonField entry) {
        entry.expectObject("type", "questionnaire", "place");
        JsonField name = entry.get("questionnaire");
        String id = name.choice(Stream.concat(Instruments.all().stream().map(Questionnaire::id), own.keySet().stream())
                .distinct()
                .toList());
        if (Instruments.needsWording(id) && !own.containsKey(id)) {
            name.reject(
                    "the IPQ ships without its wording, which we may not pass on; add it to this study's questionnaires");
        }
        return Optional.ofNullable(own.get(id)).or(() -> Instruments.find(id)).map(questionnaire -> {
            boolean inBrowser = isInBrowser(entry, !questionnaire.suitsHeadset());
            if (!inBrowser && !questionnaire.suitsHeadset()) {
                entry.get("place")
                        .reject("must be the browser, since " + Wording.quote(id) + " asks for text or has more than "
                                + Item.MOST_CHOICES_IN_HEADSET + " choices");
            }
            return new Procedure.Asking(questionnaire, inBrowser);
        });
    }

    private Procedure.Part ranking(JsonField entry, Procedure.Phase phase) {
        entry.expectObject("type", "text", "show", "place");
        int conditions = design == null ? 2 : design.withinConditions().size();
        if (phase != Procedure.Phase.AFTER) {
            entry.get("type").reject("a ranking belongs after all conditions");
        } else if (conditions < 2 || conditions > Item.MOST_POINTS) {
            entry.get("type")
                    .reject("a ranking needs 2 to " + Item.MOST_POINTS + " within-subject conditions, and there "
                            + (conditions == 1 ? "is 1" : "are " + conditions));
        }
        return new Procedure.Ranking(
                entry.get("text")
                        .textOr("Rank what you have tried. Give place 1 to the one that you liked best.", LONGEST_TEXT),
                entry.get("show").isPresent()
                        && entry.get("show")
                                .choice(List.of("positions", "names"))
                                .equals("names"),
                isInBrowser(entry, true));
    }

    private static boolean isInBrowser(JsonField entry, boolean byDefault) {
        return entry.get("place").isPresent()
                ? !entry.get("place").choice(List.of("headset", "browser")).equals("headset")
                : byDefault;
    }

    private Procedure.Trials trials(JsonField entry, boolean inCondition) {
        entry.expectObject("type", "repeat", "forS", "practice", "course", "settings");
        boolean practice = entry.get("practice").flagOr(false);
        if (!practice && !inCondition) {
            entry.get("practice").reject("must be true for a trial outside eachCondition, which has no condition");
        }
        Settings settings = catalogue.read(entry.get("settings"));
        for (Factor factor : factors) {
            if (inCondition || !factor.within()) {
                factor.levels().stream()
                        .flatMap(level -> level.settings().values().keySet().stream())
                        .filter(settings.values()::containsKey)
                        .forEach(key -> entry.get("settings")
                                .get(key)
                                .reject("is varied by the factor " + Wording.quote(factor.name())
                                        + ", which this would undo"));
            }
        }
        return new Procedure.Trials(
                (int) entry.get("repeat").integerOr(entry.get("forS").isPresent() ? USUAL_MOST_TIMED_LAPS : 1, 1, 100),
                entry.get("forS").numberOr(0, 1, 7200),
                practice,
                entry.get("course").isPresent()
                        ? CourseFile.read(entry.get("course")).orElse(null)
                        : null,
                settings);
    }
}
