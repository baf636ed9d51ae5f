package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Problem;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.QuestionnaireFormat;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.Settings;

/** Names and wordings in a valid study that say something other than it does. */
public final class LikelySlips {
    private LikelySlips() {}

    public static List<String> in(Study study) {
        List<String> notes = new ArrayList<>(
                misnamedLevels(study).stream().map(Problem::message).toList());
        Set<String> asked = new HashSet<>();
        study.questions()
                .forEach(questions -> asked.add(questions.questionnaire().id()));
        if (study.trials().anyMatch(Step.Trial::ratesSickness)) {
            asked.add(Instruments.FMS);
        }
        for (Questionnaire own : study.ownQuestionnaires()) {
            if (!asked.contains(own.id())) {
                notes.add("No step asks the questionnaire " + Wording.quote(own.id()) + ".");
            }
            Instruments.find(own.id())
                    .ifPresentOrElse(
                            builtIn -> halfWorded(own, builtIn).ifPresent(notes::add),
                            () -> unscored(own).ifPresent(notes::add));
        }
        leftInEnglish(study).ifPresent(notes::add);
        halfPlannedStop(study).ifPresent(notes::add);
        return notes;
    }

    private static Optional<String> halfPlannedStop(Study study) {
        boolean skips = study.trials().anyMatch(Step.Trial::skipsTravelAfterStop);
        boolean marks = study.procedure().lists().values().stream()
                .flatMap(List::stream)
                .anyMatch(Procedure.Entry::afterStop);
        return skips == marks
                ? Optional.empty()
                : Optional.of(
                        skips
                                ? "After a sickness stop the session ends with no further question, since no step is marked afterStop."
                                : "Steps are marked afterStop, which has no effect unless sickness.onStop is skip-travel.");
    }

    /** The name that a level would get from a setting's value. */
    public static String levelNamedAfter(String value) {
        return value.equals("true") ? "on" : value.equals("false") ? "off" : value;
    }

    /** Levels that are named after one value of a setting that their factor varies, and have another. */
    public static List<Problem> misnamedLevels(Study study) {
        List<Problem> problems = new ArrayList<>();
        List<Factor> factors = study.design().factors();
        for (Factor factor : factors) {
            List<Setting> varied = Stream.concat(
                            factor.settingKeys(),
                            isNamedAfterTechniques(factor, study) ? Stream.of(Catalogue.TECHNIQUE) : Stream.empty())
                    .distinct()
                    .filter(key -> !Setting.isPlanted(key))
                    .flatMap(key -> study.catalogue().find(key).stream())
                    .toList();
            for (Factor.Level level : factor.levels()) {
                Settings settings = study.settings().with(level.settings());
                Predicate<String> namesIt = value -> isNamedAfter(level, value);
                if (varied.stream().map(setting -> settings.text(setting.key())).noneMatch(namesIt)) {
                    varied.stream()
                            .filter(setting -> setting.values().stream().anyMatch(namesIt))
                            .findFirst()
                            .ifPresent(setting -> problems.add(new Problem(
                                    0,
                                    "factors[" + factors.indexOf(factor) + "].levels["
                                            + factor.levels().indexOf(level) + "].name",
                                    "The level " + Wording.quote(level.name()) + " of " + factor.name()
                                            + " would run with " + setting.key() + " set to "
                                            + levelNamedAfter(settings.text(setting.key()))
                                            + ". Change its name or that setting.")));
                }
            }
        }
        return problems;
    }

    private static boolean isNamedAfter(Factor.Level level, String value) {
        return levelNamedAfter(value).equalsIgnoreCase(level.name().replaceAll("[ _]", "-"));
    }

    /** Although no factor varies the technique. One such name alone, such as "continuous", may mean something else. */
    private static boolean isNamedAfterTechniques(Factor factor, Study study) {
        return study.design().factors().stream().flatMap(Factor::settingKeys).noneMatch(Catalogue.TECHNIQUE::equals)
                && factor.levels().stream()
                                .filter(level -> study.catalogue().techniques().stream()
                                        .anyMatch(technique -> isNamedAfter(level, technique.name())))
                                .count()
                        > 1;
    }

    private static Optional<String> halfWorded(Questionnaire worded, Questionnaire builtIn) {
        List<String> left = new ArrayList<>();
        if (worded.title().equals(builtIn.title())) {
            left.add("the title");
        }
        if (!builtIn.instructions().isEmpty() && worded.instructions().equals(builtIn.instructions())) {
            left.add("the instructions");
        }
        boolean anyItem = false;
        for (Item original : builtIn.items()) {
            Item item = worded.item(original.id()).orElseThrow();
            boolean sameText = item.text().equals(original.text());
            anyItem |= !sameText;
            if (sameText || (!original.labels().isEmpty() && item.labels().equals(original.labels()))) {
                left.add((sameText ? "" : "the labels of ") + item.id());
            }
        }
        return anyItem && !left.isEmpty()
                ? Optional.of("In the questionnaire " + Wording.quote(worded.id())
                        + ", these keep their built-in English words: " + Wording.listed(left) + ".")
                : Optional.empty();
    }

    private static Optional<String> leftInEnglish(Study study) {
        Language language = study.language();
        if (language.isEnglish()) {
            return Optional.empty();
        }
        List<Questionnaire> asked =
                study.questions().map(Step.Questions::questionnaire).toList();
        Stream<String> forms = asked.stream()
                .filter(form -> Instruments.all().contains(form)
                        || form.instructions().equals(StepFormat.RANKING_TEXT.fallback()))
                .map(form -> "the " + form.id() + "'s text");
        Stream<String> titles = asked.stream()
                .filter(form -> form.title().equals(QuestionnaireFormat.TITLE.fallback()))
                .map(form -> "the title of " + form.id());
        // The page of a link names those that only visitors read.
        Stream<String> phrases = language.missing(phrase -> !phrase.isForVisitors())
                .map(phrase -> "“" + phrase.english() + "” (" + phrase.key() + ")");
        List<String> left = Stream.of(forms, titles, phrases)
                .flatMap(names -> names)
                .distinct()
                .toList();
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of("The study's language is " + language.tag() + ", but these stay in English: "
                        + Wording.listed(left) + ".");
    }

    private static Optional<String> unscored(Questionnaire own) {
        List<String> left = own.items().stream()
                .filter(Item::givesNumber)
                .map(Item::id)
                .filter(id ->
                        own.scores().stream().noneMatch(score -> score.items().contains(id)))
                .toList();
        return own.scores().isEmpty() || left.isEmpty()
                ? Optional.empty()
                : Optional.of("No score of the questionnaire " + Wording.quote(own.id())
                        + (left.size() == 1 ? " uses the item " : " uses the items ") + Wording.listed(left) + ".");
    }
}
