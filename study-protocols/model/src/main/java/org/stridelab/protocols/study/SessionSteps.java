package org.stridelab.protocols.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.language.Phrase;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Occasion;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.settings.Settings;

/** Unrolls a procedure into one participant's steps. Trials are numbered through all of their sessions. */
final class SessionSteps {
    private final Study study;
    private final Procedure procedure;
    private final String participant;
    private final Occasion outside;
    private final Condition group;
    private final List<Condition> conditions;
    private final List<Step> steps = new ArrayList<>();
    private final Map<List<?>, Integer> repetitions = new HashMap<>();
    private int trialCount;

    SessionSteps(Study study, String participant, Assignment assignment) {
        this.study = study;
        procedure = study.procedure();
        this.participant = participant;
        group = study.design().groups().get(assignment.group());
        outside = new Occasion(0, "", group.levels());
        conditions = study.conditionsFor(assignment);
    }

    /** Those of the sessions from {@code first} to {@code last}, counted from 1. It can be asked only once. */
    List<Step> of(int first, int last) {
        for (int session = 1; session <= last; session++) {
            if (session <= first) {
                steps.clear();
            }
            add(session);
        }
        return List.copyOf(steps);
    }

    private void add(int session) {
        if (session == 1) {
            add(Procedure.StepList.BEFORE, 0);
        }
        add(Procedure.StepList.SESSION_START, 0);
        List<Integer> positions = procedure.sessions().positions(session, conditions.size());
        for (int position : positions) {
            if (position > positions.get(0)) {
                add(Procedure.StepList.BETWEEN_CONDITIONS, 0);
            }
            add(Procedure.StepList.EACH_CONDITION, position);
        }
        add(Procedure.StepList.SESSION_END, 0);
        if (session == procedure.sessions().count()) {
            add(Procedure.StepList.AFTER, 0);
        }
    }

    private void add(Procedure.StepList list, int position) {
        Timing timing = list.timing;
        for (Procedure.Part part : procedure.parts(list)) {
            if (part instanceof Procedure.Fixed fixed) {
                steps.add(fixed.step());
            } else if (part instanceof Procedure.Asking asking) {
                steps.add(new Step.Questions(
                        asking.questionnaire(), asking.inBrowser(), timing, occasion(position), List.of()));
            } else if (part instanceof Procedure.Ranking ranking) {
                steps.add(ranking(ranking));
            } else if (part instanceof Procedure.Trials trials) {
                Condition condition = position == 0 ? group : conditions.get(position - 1);
                Settings settings = study.catalogue()
                        .withoutOtherTasks(
                                study.settings().with(condition.settings()).with(trials.settings()),
                                trials.tasks(study.catalogue()));
                for (int lap = 1; lap <= trials.repeat(); lap++) {
                    steps.add(trial(trials, lap, position, condition, settings));
                }
                timing = trials.practice() ? timing : Timing.POST;
            }
        }
    }

    private Occasion occasion(int position) {
        return position == 0
                ? outside
                : new Occasion(
                        position,
                        conditions.get(position - 1).name(),
                        conditions.get(position - 1).levels());
    }

    private Step.Questions ranking(Procedure.Ranking ranking) {
        List<Occasion> ranked = IntStream.rangeClosed(1, conditions.size())
                .mapToObj(this::occasion)
                .toList();
        Language language = procedure.language();
        // Without labels, a station has its own phrases for the ends.
        List<String> ends = Stream.of(Phrase.BEST, Phrase.WORST).anyMatch(language.worded()::containsKey)
                ? List.of(language.say(Phrase.BEST), language.say(Phrase.WORST))
                : List.of();
        List<Item> items = ranked.stream()
                .map(occasion -> new Item(
                        "rank" + occasion.position(),
                        Item.Type.RANK,
                        ranking.byName()
                                ? withinLevels(occasion.position())
                                : language.say(Phrase.PART, occasion.position(), ranked.size()),
                        1,
                        ranked.size(),
                        1,
                        ends,
                        false))
                .toList();
        return new Step.Questions(
                new Questionnaire(Instruments.RANKING, language.say(Phrase.RANKING), ranking.text(), items, List.of()),
                ranking.inBrowser(),
                Timing.AFTER,
                outside,
                ranked);
    }

    /** A participant is not told their group. */
    private String withinLevels(int position) {
        return conditions.get(position - 1).levels().entrySet().stream()
                .filter(level -> !group.levels().containsKey(level.getKey()))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining(", "));
    }

    private Step.Trial trial(Procedure.Trials trials, int lap, int position, Condition condition, Settings settings) {
        int repetition = repetitions.merge(List.of(position, trials.practice()), 1, Integer::sum);
        // Tasks draw their layouts from the seed, so it must not depend on the condition.
        long seed = Seeds.derive(study.seed(), "trial", participant, position, trials.practice(), repetition);
        return new Step.Trial(
                ++trialCount,
                position,
                position == 0 ? "" : condition.name(),
                condition.levels(),
                trials.practice(),
                repetition,
                trials.world().name(),
                trials.setup(settings, seed),
                trials.forS() == 0 ? null : new Step.Timed(lap, trials.repeat(), trials.forS()));
    }
}
