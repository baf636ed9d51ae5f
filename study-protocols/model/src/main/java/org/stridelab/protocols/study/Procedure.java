package org.stridelab.protocols.study;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.format.Field;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.language.Language;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;

/** What a participant does before, in, between and after the conditions, and in which sessions. */
record Procedure(
        Map<StepList, List<Entry>> lists,
        SessionSplit sessions,
        Optional<Consent> consent,
        Map<String, Questionnaire> ownQuestionnaires,
        Map<String, Boolean> statedPrivacy,
        Map<String, String> expectedAnswers,
        Language language) {
    /** The lists of a procedure, in the order in which they come. */
    enum StepList {
        BEFORE(StudyFormat.BEFORE, Timing.BEFORE),
        SESSION_START(StudyFormat.SESSION_START, Timing.SESSION_START),
        EACH_CONDITION(StudyFormat.EACH_CONDITION, Timing.PRE),
        BETWEEN_CONDITIONS(StudyFormat.BETWEEN_CONDITIONS, Timing.BETWEEN),
        SESSION_END(StudyFormat.SESSION_END, Timing.SESSION_END),
        AFTER(StudyFormat.AFTER, Timing.AFTER);

        @SuppressWarnings("ImmutableEnumChecker")
        final Field<List<Values>> field;
        /** Until a measured trial has been. */
        final Timing timing;

        StepList(Field<List<Values>> field, Timing timing) {
            this.field = field;
            this.timing = timing;
        }
    }

    /** A part, and where it runs. A step whose world or phases depend on the level gives one for each of its forms. */
    record Entry(Part part, Only only, boolean afterStop) {
        Entry(Part part, Only only) {
            this(part, only, false);
        }
    }

    sealed interface Part {}

    /** A step that is the same for everybody. */
    record Fixed(Step step) implements Part {}

    /**
     * One or more trials in a row.
     *
     * @param forS the time after which no more of them start; 0 if all do
     */
    record Trials(
            int repeat,
            double forS,
            boolean practice,
            World world,
            Settings settings,
            List<Phase> phases,
            List<Phase> sideTasks,
            @Nullable TrialList list)
            implements Part {

        /** For a step with problems. A study that has any is never used. */
        static Trials standIn(boolean practice) {
            World world = WorldFile.builtIn(StudyFile.USUAL_WORLD);
            return new Trials(1, 0, practice, world, Settings.NONE, List.of(), List.of(), null);
        }

        /** With the settings and phases of a set-up. */
        Trials with(TrialSetup other) {
            return new Trials(repeat, forS, practice, world, other.settings(), other.phases(), other.sideTasks(), list);
        }

        /** The whole list of which this is the first row. */
        Trials with(TrialList whole) {
            return new Trials(whole.size(), 0, practice, world, settings, phases, sideTasks, whole);
        }

        /** What its trials can be. */
        Stream<Trials> variants() {
            return list == null ? Stream.of(this) : list.variants();
        }

        /** Its trials, in the order that a seed gives. */
        List<TrialList.Dealt> deal(long seed) {
            return list == null ? Collections.nCopies(repeat, new TrialList.Dealt(this, null)) : list.deal(seed);
        }

        TrialSetup setup(Settings resolved, long seed) {
            return new TrialSetup(resolved, world.sha256(), seed, phases, sideTasks);
        }

        /** The names of its tasks and side tasks. */
        List<String> tasks(Catalogue catalogue) {
            return setup(settings, 0).allPhases(catalogue).map(Phase::task).toList();
        }

        Trials withoutTexts() {
            return new Trials(
                    repeat,
                    forS,
                    practice,
                    world,
                    settings,
                    Phase.withoutTexts(phases),
                    sideTasks,
                    list == null ? null : list.withoutTexts());
        }
    }

    record Asking(Questionnaire questionnaire, boolean inBrowser, boolean shuffled) implements Part {}

    /** {@code byName} shows the conditions' names, and not their places in the participant's order. */
    record Ranking(String text, boolean byName, boolean inBrowser) implements Part {}

    /** Those that run in a situation, or in any that it may be part of. */
    List<Entry> entries(StepList list, Map<String, String> situation) {
        return entries(list).stream()
                .filter(entry -> entry.only().admits(situation))
                .toList();
    }

    List<Entry> entries(StepList list) {
        return lists.getOrDefault(list, List.of());
    }

    /** The factors, and perhaps the session, on which any step depends. */
    Set<String> limitingNames() {
        return limitingNames(lists.values().stream().flatMap(List::stream).toList());
    }

    static Set<String> limitingNames(List<Entry> entries) {
        return entries.stream()
                .flatMap(entry -> entry.only().levels().keySet().stream())
                .collect(Collectors.toSet());
    }

    /** The most that one session has of something that each part has an amount of. */
    long mostInASession(Design design, int conditions, ToLongFunction<Part> amount) {
        Situations situations = new Situations(design.factors(), sessions.count());
        long[] most = Stream.of(StepList.values())
                .mapToLong(list -> mostIn(entries(list), situations, amount))
                .toArray();
        ToLongFunction<StepList> in = list -> most[List.of(StepList.values()).indexOf(list)];
        return IntStream.rangeClosed(1, sessions.count())
                .mapToLong(session -> {
                    int own = sessions.places(session, conditions).size();
                    return (session == 1 ? in.applyAsLong(StepList.BEFORE) : 0)
                            + in.applyAsLong(StepList.SESSION_START)
                            + own * in.applyAsLong(StepList.EACH_CONDITION)
                            + (own - 1) * in.applyAsLong(StepList.BETWEEN_CONDITIONS)
                            + in.applyAsLong(StepList.SESSION_END)
                            + (session == sessions.count() ? in.applyAsLong(StepList.AFTER) : 0);
                })
                .max()
                .orElseThrow();
    }

    private static long mostIn(List<Entry> entries, Situations situations, ToLongFunction<Part> amount) {
        long[] amounts = entries.stream().map(Entry::part).mapToLong(amount).toArray();
        return situations.over(limitingNames(entries)).orElse(List.of()).stream()
                .mapToLong(situation -> IntStream.range(0, amounts.length)
                        .filter(at -> entries.get(at).only().admits(situation))
                        .mapToLong(at -> amounts[at])
                        .sum())
                .max()
                .orElse(0);
    }

    /** Consent texts, instructions and debriefings name the staff, and say how to reach them. */
    Procedure withoutTexts() {
        Map<StepList, List<Entry>> kept = new EnumMap<>(StepList.class);
        lists.forEach((list, parts) -> kept.put(
                list,
                parts.stream()
                        .map(entry -> new Entry(withoutText(entry.part()), entry.only(), entry.afterStop()))
                        .toList()));
        return new Procedure(
                kept,
                sessions,
                consent.map(unused -> new Consent("", "")),
                ownQuestionnaires,
                statedPrivacy,
                expectedAnswers,
                language);
    }

    private static Part withoutText(Part part) {
        if (part instanceof Trials trials) {
            return trials.withoutTexts();
        }
        if (part instanceof Fixed fixed) {
            return fixed.step()
                    .visit(text -> new Fixed(new Step.Instructions("")), pause -> part, asked -> part, trial -> part);
        }
        return part instanceof Asking asking && asking.questionnaire().items().isEmpty()
                ? new Asking(
                        new Questionnaire(asking.questionnaire().id(), "", "", List.of(), List.of()),
                        asking.inBrowser(),
                        false)
                : part;
    }

    /** The names of the tasks and side tasks that its trials run. */
    List<String> tasks(Catalogue catalogue) {
        return trials().flatMap(trials -> trials.tasks(catalogue).stream()).toList();
    }

    /** Each row of a trial list is one. */
    Stream<Trials> trials() {
        return steps().flatMap(Trials::variants);
    }

    Stream<TrialList> trialLists() {
        return steps().flatMap(step -> Stream.ofNullable(step.list()));
    }

    private Stream<Trials> steps() {
        return Stream.of(StepList.values())
                .flatMap(list -> entries(list).stream())
                .map(Entry::part)
                .filter(Trials.class::isInstance)
                .map(Trials.class::cast);
    }
}
