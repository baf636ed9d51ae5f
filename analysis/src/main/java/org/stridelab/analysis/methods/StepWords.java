package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.InstrumentFacts;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.study.ListWords;
import org.stridelab.protocols.world.OpenWorld;

/** What participants did in a stretch of steps, as it can follow "participants". */
final class StepWords {
    /**
     * Steps of one kind that follow each other.
     *
     * @param words for laps, with {@code {}} after the noun; for questionnaires, where they were answered
     * @param forms the questionnaires' names
     */
    private record Run(String words, int laps, List<String> forms) {}

    private static final Pattern CITED = Pattern.compile("the [^()“”,;]+? \\((\\p{Lu}+); [^()]*\\d{4}\\)");

    private final SettingWords settings;
    private final Plans plans;
    private final boolean severalWorlds;

    StepWords(Plans plans) {
        settings = new SettingWords(plans);
        this.plans = plans;
        severalWorlds = plans.trials().map(Step.Trial::course).distinct().count() > 1;
    }

    /** Empty if they only read instructions. */
    String of(List<Step> steps) {
        List<Run> runs = new ArrayList<>();
        Map<Integer, ListWords> lists = ListWords.in(steps);
        for (Step step : steps) {
            runOf(step, lists).ifPresent(run -> append(runs, run));
        }
        List<String> clauses = new ArrayList<>();
        for (int index = 0; index < runs.size(); index++) {
            Run run = runs.get(index);
            int rounds = roundsFrom(runs, index);
            if (rounds > 1) {
                clauses.add(laps(run.words(), rounds) + ", each followed by "
                        + Prose.list(runs.get(index + 1).forms())
                        + runs.get(index + 1).words());
                index += 2 * rounds - 1;
            } else {
                clauses.add(
                        run.laps() > 0
                                ? laps(run.words(), run.laps())
                                : run.forms().isEmpty()
                                        ? run.words()
                                        : "completed " + Prose.list(run.forms()) + run.words());
            }
        }
        return clauses.size() == 2 ? String.join(", and then ", clauses) : Prose.series(clauses);
    }

    /** A questionnaire is cited where it first comes up, and goes by its abbreviation after that. */
    static List<String> citedOnce(List<String> sentences) {
        Set<String> cited = new HashSet<>();
        return sentences.stream()
                .map(sentence -> CITED.matcher(sentence).replaceAll(name -> cited.add(name.group(1)) ? "$0" : "the $1"))
                .toList();
    }

    private Optional<Run> runOf(Step step, Map<Integer, ListWords> lists) {
        return step.visit(
                instructions -> Optional.empty(),
                pause -> clause("rested for " + Decimals.format(pause.durationS()) + " s"),
                this::runOf,
                trial -> trial.listed() == null
                        ? runOf(trial)
                        : Optional.ofNullable(lists.get(trial.number())).flatMap(this::runOf));
    }

    private Optional<Run> runOf(ListWords list) {
        Step.Trial trial = list.common();
        return clause("ran " + list.count() + " " + kindOf(trial) + "s"
                + howOf(trial, list.trials(), list.hasOneWorld()) + list.design(settings::nameOf));
    }

    private Optional<Run> runOf(Step.Questions asked) {
        Questionnaire questionnaire = asked.questionnaire();
        return switch (questionnaire.id()) {
            case Instruments.INSTRUCTIONS -> Optional.empty();
            case Instruments.DEBRIEF -> clause("were debriefed");
            case Instruments.RANKING ->
                clause("ranked the conditions (" + Prose.quoted(questionnaire.instructions()) + ")");
            default ->
                Optional.of(new Run(
                        asked.inBrowser() ? " in a web browser" : " within the virtual environment",
                        0,
                        List.of(nameOf(questionnaire)
                                + (asked.itemOrder().isEmpty()
                                        ? ""
                                        : " (items in a random order for each participant)"))));
        };
    }

    private String kindOf(Step.Trial trial) {
        return (trial.practice() ? "practice" : "measured") + " " + plans.noun();
    }

    /** @param trial has what the trials that are {@code alike} have in common */
    private String howOf(Step.Trial trial, List<Step.Trial> alike, boolean withWorld) {
        String where = plans.study().worlds().get(trial.setup().courseSha256()) instanceof OpenWorld
                ? " in the world "
                : plans.study().hasPhases() ? " on the course " : " of the course ";
        return (severalWorlds && withWorld ? where + Prose.quoted(trial.course()) : "")
                + DesignWords.inBrackets(settings.ofOwn(alike))
                + (plans.study().hasPhases() ? phases(trial.setup(), alike) : "");
    }

    private Optional<Run> runOf(Step.Trial trial) {
        String kind = kindOf(trial);
        String how = howOf(trial, List.of(trial), true);
        Step.Timed timed = trial.timed();
        if (timed == null) {
            return Optional.of(new Run(kind + "{}" + how, 1, List.of()));
        }
        return timed.lap() > 1
                ? Optional.empty()
                : clause("ran " + kind + "s" + how + " until " + Decimals.format(timed.forS())
                        + " s had passed (at most " + Prose.spelled(timed.laps(), plans.noun()) + ")");
    }

    private String phases(TrialSetup common, List<Step.Trial> alike) {
        List<Phase> all = common.allPhases(plans.catalogue()).toList();
        List<String> each = IntStream.range(0, all.size())
                .mapToObj(at -> plans.catalogue()
                                .descriptor(all.get(at).task())
                                .orElseThrow()
                                .words()
                        + DesignWords.inBrackets(settings.ofPhase(all.get(at), at, alike)))
                .toList();
        int count = all.size() - common.sideTasks().size();
        return " of "
                + (count < 3
                        ? String.join(" followed by ", each.subList(0, count))
                        : Prose.spelled(count, "phase") + ": "
                                + Prose.list(IntStream.range(0, count)
                                        .mapToObj(at -> "(" + (at + 1) + ") " + each.get(at))
                                        .toList()))
                + (count == all.size() ? "" : " alongside " + Prose.list(each.subList(count, all.size())));
    }

    private static Optional<Run> clause(String words) {
        return Optional.of(new Run(words, 0, List.of()));
    }

    private static void append(List<Run> runs, Run run) {
        int last = runs.size() - 1;
        if (last >= 0
                && runs.get(last).words().equals(run.words())
                && (run.laps() > 0 || !run.forms().isEmpty())) {
            Run before = runs.get(last);
            List<String> forms =
                    Stream.concat(before.forms.stream(), run.forms.stream()).toList();
            runs.set(last, new Run(run.words(), before.laps() + run.laps(), forms));
        } else {
            runs.add(run);
        }
    }

    /** How often one lap and the questionnaires after it come in a row. */
    private static int roundsFrom(List<Run> runs, int first) {
        int rounds = 0;
        for (int at = first;
                at + 1 < runs.size()
                        && runs.get(at).laps() == 1
                        && !runs.get(at + 1).forms().isEmpty()
                        && runs.subList(at, at + 2).equals(runs.subList(first, first + 2));
                at += 2) {
            rounds++;
        }
        return rounds;
    }

    private static String laps(String words, int count) {
        int end = words.indexOf("{}");
        return "ran " + Prose.spelled(count, words.substring(0, end)) + words.substring(end + 2);
    }

    private static String nameOf(Questionnaire asked) {
        boolean reworded = Instruments.find(asked.id())
                .filter(original -> !original.items().containsAll(asked.items()))
                .isPresent();
        return InstrumentFacts.of(asked.id())
                .map(facts -> facts.citation() + (reworded ? " in the study's own wording" : ""))
                .orElse("the questionnaire " + Prose.quoted(asked.title().isEmpty() ? asked.id() : asked.title()) + " ("
                        + itemsOf(asked) + ")");
    }

    private static String itemsOf(Questionnaire own) {
        List<String> ranges = own.items().stream()
                .map(item -> item.type() == Item.Type.SCALE
                        ? "from " + Decimals.format(item.min()) + " to " + Decimals.format(item.max())
                        : "")
                .distinct()
                .toList();
        return Prose.spelled(own.items().size(), "item")
                + (ranges.size() == 1 && !ranges.get(0).isEmpty() ? " rated " + ranges.get(0) : "");
    }
}
