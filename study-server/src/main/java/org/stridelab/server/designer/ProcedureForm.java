package org.stridelab.server.designer;

import static org.stridelab.protocols.study.StepFormat.ASKED;
import static org.stridelab.protocols.study.StepFormat.BREAK;
import static org.stridelab.protocols.study.StepFormat.DEBRIEF;
import static org.stridelab.protocols.study.StepFormat.DURATION_S;
import static org.stridelab.protocols.study.StepFormat.FOR_S;
import static org.stridelab.protocols.study.StepFormat.PLACE;
import static org.stridelab.protocols.study.StepFormat.PRACTICE;
import static org.stridelab.protocols.study.StepFormat.QUESTIONNAIRE;
import static org.stridelab.protocols.study.StepFormat.RANKING;
import static org.stridelab.protocols.study.StepFormat.REPEAT;
import static org.stridelab.protocols.study.StepFormat.STEPS;
import static org.stridelab.protocols.study.StepFormat.TRIAL;
import static org.stridelab.protocols.study.StudyFormat.AFTER;
import static org.stridelab.protocols.study.StudyFormat.BETWEEN_CONDITIONS;
import static org.stridelab.protocols.study.StudyFormat.EACH_CONDITION;
import static org.stridelab.protocols.study.StudyFormat.PROCEDURE;
import static org.stridelab.protocols.study.StudyFormat.SESSIONS;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Part;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.study.ListFormat;
import org.stridelab.protocols.study.StepFormat;
import org.stridelab.protocols.study.StudyFormat;

/** The sessions, and the steps in each list of the procedure. */
record ProcedureForm(FormSource sheet) {
    /** A step to add, as it starts out. */
    private record Offer(Option option, Part kind, Consumer<Place> start) {
        Offer(String value, String label, Part kind, Consumer<Place> start) {
            this(new Option(value, label), kind, start);
        }
    }

    /** Completes "step 2 ...". */
    static String where(Place list) {
        return list.field().label().toLowerCase(Locale.ROOT);
    }

    /** Adds a step that asks a questionnaire. */
    static Place ask(FormSource sheet, Place list, String questionnaire) {
        return add(list, asking(sheet, new Option(questionnaire, "")));
    }

    Group form() {
        List<Option> questionnaires = new QuestionnairesForm(sheet).options();
        Place procedure = sheet.get(PROCEDURE);
        Group sessions = sheet.parts().card(sheet.get(SESSIONS));
        FactorsForm.ofSessions(sheet.study())
                .ifPresent(factor -> sessions.control(StudyFormat.SESSION_COUNT)
                        .orElse(Integer.toString(
                                factor.get(StudyFormat.LEVELS).entries().size()))
                        .help("One for each level of the factor " + factor.name() + "."));
        Group form = Group.page(procedure).with(sessions);
        for (Place list : procedure.members()) {
            Group card = Group.of(list, Group.Look.CARD);
            list.entries().forEach(step -> card.with(step(step, questionnaires)));
            Map<String, Offer> offers = new LinkedHashMap<>();
            Stream.concat(
                            STEPS.kinds().stream().flatMap(kind -> offers(kind, list.field())),
                            questionnaires.stream().map(asked -> asking(sheet, asked)))
                    .forEach(offer -> offers.put(offer.option().value(), offer));
            form.with(card.with(Action.pick(
                    "add",
                    list,
                    "Add step",
                    "A new step " + where(list),
                    offers.values().stream().map(Offer::option).toList(),
                    choice -> add(list, Objects.requireNonNull(offers.get(choice))))));
        }
        return form;
    }

    private static Stream<Offer> offers(Part kind, Field<?> list) {
        if (kind.equals(TRIAL)) {
            Offer practice = new Offer("practice", "Practice", kind, step -> {
                step.get(PRACTICE).set(Typed.flag("true"));
                step.get(StepFormat.WORLD).set("practice");
            });
            Offer counted = new Offer("trials", "Measured trials, by count", kind, step -> {});
            Offer timed = new Offer(
                    "timed",
                    "Measured trials, by time",
                    kind,
                    step -> step.get(FOR_S).set(Typed.number("600")));
            Offer fixed = new Offer(
                    "fixed",
                    "Measured trial of a fixed time",
                    kind,
                    step -> step.get(StepFormat.SETTINGS)
                            .setting(Phase.DURATION_S)
                            .set(Typed.number("600")));
            return list.equals(EACH_CONDITION) ? Stream.of(practice, counted, timed, fixed) : Stream.of(practice);
        }
        if (kind.equals(BREAK)) {
            return Stream.of(new Offer(
                    "break", "Timed break", kind, step -> step.get(DURATION_S).set(Typed.number("60"))));
        }
        boolean offered = !kind.equals(QUESTIONNAIRE)
                && (list.equals(AFTER) || !List.of(RANKING, DEBRIEF).contains(kind));
        String label = kind.equals(RANKING) ? "Ranking of the conditions" : Wording.capitalised(kind.noun());
        return offered ? Stream.of(new Offer(kind.tagValue(), label, kind, step -> {})) : Stream.empty();
    }

    /** Only in and between conditions is the headset sure to be on. */
    private static Offer asking(FormSource sheet, Option questionnaire) {
        return new Offer(
                new Option("ask:" + questionnaire.value(), questionnaire.label(), "Questionnaire"),
                QUESTIONNAIRE,
                step -> {
                    new QuestionnairesForm(sheet).requireWording(questionnaire.value());
                    step.get(ASKED).set(questionnaire.value());
                    if (!List.<Field<?>>of(EACH_CONDITION, BETWEEN_CONDITIONS)
                            .contains(step.parent().field())) {
                        step.get(PLACE).set("browser");
                    }
                });
    }

    /** A debrief gives the study's purpose away, so it stays the last step. */
    private static Place add(Place list, Offer offer) {
        List<Place> before = list.entries();
        Place step = list.add(offer.kind());
        offer.start().accept(step);
        return !before.isEmpty() && before.get(before.size() - 1).is(DEBRIEF) && !step.is(DEBRIEF)
                ? step.move(-1)
                : step;
    }

    private Group step(Place step, List<Option> questionnaires) {
        String what = !step.is(TRIAL)
                ? step.part().noun()
                : step.get(PRACTICE).text().equals("true") ? "practice" : "measured trials";
        Group group = sheet.parts()
                .entry(
                        step,
                        Group.Look.ENTRY,
                        Wording.capitalised(what),
                        "step " + step.number() + " (" + what + ") " + where(step.parent()),
                        Stream.concat(
                                        Stream.of(StepFormat.PHASES, StepFormat.SIDE_TASKS),
                                        ListFormat.OF_A_STEP.stream())
                                .toArray(Field<?>[]::new));
        if (step.is(QUESTIONNAIRE)) {
            group.control(ASKED).offering(questionnaires);
            group.control(PLACE).blankMeans("headset if it fits");
        } else if (step.get(FOR_S).isPresent()) {
            group.control(REPEAT)
                    .orElse(Long.toString(StepFormat.USUAL_MAX_TIMED_TRIALS))
                    .help("At most so many.");
        }
        return step.is(TRIAL)
                ? new TrialListForm(sheet)
                        .addTo(new PhasesForm(sheet.settings().catalogue(), sheet.parts()).addTo(group, step), step)
                : group;
    }
}
