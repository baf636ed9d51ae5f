package org.stridelab.protocols.study;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.QuestionnaireReader;
import org.stridelab.protocols.session.Step;

/** Makes the procedure of what a study file states, and checks its steps against the design. */
record ProcedureReader(TrialReader trials, @Nullable Design design, Map<String, Questionnaire> own, Language language) {
    /** The design is null where the factors had problems. */
    static Procedure read(Values study, TrialReader trials, @Nullable Design design) {
        List<Values> questionnaires = study.get(StudyFormat.QUESTIONNAIRES);
        Map<String, Questionnaire> own = QuestionnaireReader.read(questionnaires);
        ProcedureReader reader = new ProcedureReader(trials, design, own, StudyFormat.languageOf(study));
        Map<Procedure.StepList, List<Procedure.Part>> lists = new EnumMap<>(Procedure.StepList.class);
        study.find(StudyFormat.PROCEDURE).ifPresent(procedure -> {
            for (Procedure.StepList list : Procedure.StepList.values()) {
                procedure.find(list.field).ifPresent(steps -> lists.put(list, reader.parts(procedure, steps, list)));
            }
        });
        lists.computeIfAbsent(Procedure.StepList.EACH_CONDITION, unused -> List.of(trials.implied()));
        return new Procedure(
                lists,
                study.find(StudyFormat.SESSIONS)
                        .map(sessions -> SessionSplit.read(sessions, design))
                        .orElse(SessionSplit.SINGLE),
                study.find(StudyFormat.CONSENT)
                        .map(consent -> new Consent(
                                consent.get(StudyFormat.CONSENT_VERSION), consent.get(StudyFormat.CONSENT_TEXT))),
                own,
                QuestionnaireReader.statedPrivacy(questionnaires),
                QuestionnaireReader.expectedAnswers(questionnaires),
                reader.language);
    }

    private List<Procedure.Part> parts(Values procedure, List<Values> steps, Procedure.StepList list) {
        if (list == Procedure.StepList.EACH_CONDITION
                && procedure.isSound(list.field)
                && steps.stream().noneMatch(step -> step.is(StepFormat.TRIAL) && !step.get(StepFormat.PRACTICE))) {
            procedure.at(list.field).reject("needs a trial that is not practice, or nothing would be measured");
        }
        return steps.stream().flatMap(step -> part(step, list).stream()).toList();
    }

    private Optional<Procedure.Part> part(Values step, Procedure.StepList list) {
        if (step.is(StepFormat.QUESTIONNAIRE)) {
            return asking(step);
        }
        if (step.is(StepFormat.TRIAL)) {
            return Optional.of(trials.read(step, list == Procedure.StepList.EACH_CONDITION));
        }
        if (step.is(StepFormat.BREAK)) {
            return Optional.of(new Procedure.Fixed(new Step.Break(step.get(StepFormat.DURATION_S))));
        }
        return Optional.of(step.is(StepFormat.RANKING) ? ranking(step, list) : reading(step));
    }

    private Procedure.Part reading(Values step) {
        String text = step.get(StepFormat.TEXT);
        boolean debrief = step.is(StepFormat.DEBRIEF);
        return isInBrowser(step.get(StepFormat.PLACE))
                ? new Procedure.Asking(
                        new Questionnaire(
                                debrief ? Instruments.DEBRIEF : Instruments.INSTRUCTIONS,
                                language.say(debrief ? Phrase.DEBRIEF : Phrase.INSTRUCTIONS),
                                text,
                                List.of(),
                                List.of()),
                        true)
                : new Procedure.Fixed(new Step.Instructions(text));
    }

    private Optional<Procedure.Part> asking(Values step) {
        JsonField name = step.at(StepFormat.ASKED);
        String id = step.isSound(StepFormat.ASKED)
                ? name.choice(Stream.concat(Instruments.all().stream().map(Questionnaire::id), own.keySet().stream())
                        .distinct()
                        .toList())
                : "";
        if (Instruments.needsWording(id) && !own.containsKey(id)) {
            name.reject(
                    "the IPQ ships without its wording, which we may not pass on; add it to this study's questionnaires");
        }
        return Optional.ofNullable(own.get(id)).or(() -> Instruments.find(id)).map(questionnaire -> {
            boolean inBrowser = step.find(StepFormat.PLACE)
                    .map(ProcedureReader::isInBrowser)
                    .orElse(!questionnaire.suitsHeadset());
            if (!inBrowser && !questionnaire.suitsHeadset()) {
                step.at(StepFormat.PLACE)
                        .reject("must be the browser, since " + Wording.quote(id) + " asks for text or has more than "
                                + Item.MAX_CHOICES_IN_HEADSET + " choices");
            }
            return new Procedure.Asking(questionnaire, inBrowser);
        });
    }

    private Procedure.Part ranking(Values step, Procedure.StepList list) {
        int conditions = design == null ? 2 : design.withinConditions().size();
        if (list != Procedure.StepList.AFTER) {
            step.atName().reject("a ranking belongs after all conditions");
        } else if (conditions < 2 || conditions > Item.MAX_POINTS) {
            step.atName()
                    .reject("a ranking needs 2 to " + Item.MAX_POINTS + " within-subject conditions, and there "
                            + (conditions == 1 ? "is 1" : "are " + conditions));
        }
        return new Procedure.Ranking(
                step.get(StepFormat.TEXT),
                step.get(StepFormat.SHOW).equals("names"),
                isInBrowser(step.get(StepFormat.PLACE)));
    }

    private static boolean isInBrowser(String place) {
        return !place.equals("headset");
    }
}
