package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.Timing;
import org.stridelab.protocols.study.Study;

/** What a cohort's answers are about and how they were asked, and the parts into which that divides each item's. */
public final class AnswerSetUps {
    /** A questionnaire's place in a session: the courses that it is about, and how often it has been asked since a lap. */
    private record Place(SetUp.Trait courses, int turn) {}

    /** What a protocol version asks, with the places by session and step. */
    private record Plan(Set<Questionnaire> asked, Place anywhere, Map<List<Integer>, Place> places) {}

    private final CohortData data;
    private final LapSetUps laps;
    private final ScoringKeys keys;
    private final Map<Integer, Plan> plans = new HashMap<>();
    private final Map<String, SetUp.Trait> questions = new HashMap<>();
    private final Map<List<Object>, UnaryOperator<SetUp>> itemParts = new HashMap<>();
    private final Map<List<Object>, List<CohortData.Form>> countedForms;
    private final UnaryOperator<SetUp> ratingParts;
    /** A cohort has thousands of answers and only a few set-ups. */
    private final Map<List<Object>, SetUp> setUps = new HashMap<>();

    public AnswerSetUps(CohortData data, LapSetUps laps) {
        this.data = data;
        this.laps = laps;
        keys = new ScoringKeys(data.protocols());
        countedForms = data.forms().stream()
                .filter(CohortData.Form::counted)
                .collect(Collectors.groupingBy(AnswerSetUps::kindOf));
        ratingParts = SetUp.partsAmong(
                data.ratings().stream().filter(CohortData.Rating::counted).map(this::of));
    }

    public SetUp partOf(CohortData.Form form, Item item) {
        // All places in a ranking are one measure.
        Predicate<Item> same =
                other -> item.type() == Item.Type.RANK || other.id().equals(item.id());
        return itemParts
                .computeIfAbsent(
                        List.of(kindOf(form), item.id()),
                        unused -> SetUp.partsAmong(countedForms.getOrDefault(kindOf(form), List.of()).stream()
                                .flatMap(each -> each.questions().questionnaire().items().stream()
                                        .filter(other -> other.givesNumber() == item.givesNumber() && same.test(other))
                                        .map(other -> of(each, other)))))
                .apply(of(form, item));
    }

    SetUp partOf(CohortData.Rating rating) {
        return ratingParts.apply(of(rating));
    }

    ScoringKeys keys() {
        return keys;
    }

    SetUp of(CohortData.Rating rating) {
        CohortData.Session session = rating.attempt().session();
        return laps.at(session, rating.attempt().trial().position())
                .and(planOf(session.protocolVersion()).anywhere().courses());
    }

    SetUp of(CohortData.Form form, ScoringKeys.Key key) {
        return of(
                form,
                key.meaning(),
                (asked, version) -> keys.of(asked, version).values().stream()
                        .anyMatch(other -> other.meaning().equals(key.meaning())));
    }

    private SetUp of(CohortData.Form form, Item item) {
        String meaning = keys.meaningOf(form.questions().questionnaire(), item.id());
        return of(
                form,
                meaning,
                (asked, version) -> keys.meaningOf(asked, item.id()).equals(meaning));
    }

    /** Questions go by the first protocol version that asks them in this way. */
    private SetUp of(CohortData.Form form, String meaning, BiPredicate<Questionnaire, Integer> hasThem) {
        CohortData.Session session = form.session();
        String instrument = form.instrument();
        SetUp.Trait wording = questions.computeIfAbsent(instrument + " " + meaning, unused -> {
            int first = IntStream.range(1, session.protocolVersion())
                    .filter(version -> planOf(version).asked().stream()
                            .anyMatch(asked -> asked.id().equals(instrument) && hasThem.test(asked, version)))
                    .findFirst()
                    .orElse(session.protocolVersion());
            return new SetUp.Trait(SetUp.Aspect.QUESTIONS, "version-" + first, "as asked in version " + first);
        });
        Plan plan = planOf(session.protocolVersion());
        Place place = plan.places().getOrDefault(List.of(session.number(), form.step()), plan.anywhere());
        SetUp equipment = laps.at(session, form.questions().occasion().position());
        return setUps.computeIfAbsent(
                List.of(equipment, place, wording),
                unused -> equipment
                        .and(place.courses())
                        .and(wording)
                        .and(new SetUp.Trait(SetUp.Aspect.TURN, "turn-" + place.turn(), "turn " + place.turn())));
    }

    /** Everybody's steps under a version are of the same kinds, in the same places. */
    private Plan planOf(int version) {
        return plans.computeIfAbsent(version, unused -> {
            Optional<Study> study = data.protocols().stream().skip(version - 1L).findFirst();
            List<Step.Trial> measured = study.stream()
                    .flatMap(Study::trials)
                    .filter(trial -> !trial.practice())
                    .toList();
            Plan plan = new Plan(new HashSet<>(), new Place(laps.courses(measured), 1), new HashMap<>());
            study.ifPresent(known -> IntStream.rangeClosed(1, known.sessions().count())
                    .forEach(session -> addPlaces(plan, session, known.stepsFor("", new Assignment(0, 0), session))));
            return plan;
        });
    }

    private void addPlaces(Plan plan, int session, List<Step> steps) {
        List<Step.Trial> run = new ArrayList<>();
        Map<List<Object>, Integer> runBefore = new HashMap<>();
        Map<List<Object>, Place> last = new HashMap<>();
        for (int step = 0; step < steps.size(); step++) {
            steps.get(step).asTrial().filter(trial -> !trial.practice()).ifPresent(run::add);
            Step.Questions asked = steps.get(step).asQuestions().orElse(null);
            if (asked != null) {
                List<Object> kind = List.of(asked.questionnaire().id(), asked.timing());
                List<Step.Trial> since = run.subList(runBefore.getOrDefault(kind, 0), run.size());
                Place before = last.get(kind);
                Place place = plan.anywhere();
                if (before != null && since.isEmpty()) {
                    place = new Place(before.courses(), before.turn() + 1);
                } else if (asked.timing() == Timing.POST) {
                    place = new Place(
                            laps.courses(since.stream()
                                    .filter(lap ->
                                            lap.position() == asked.occasion().position())
                                    .toList()),
                            1);
                }
                runBefore.put(kind, run.size());
                last.put(kind, place);
                plan.places().put(List.of(session, step), place);
                plan.asked().add(asked.questionnaire());
            }
        }
    }

    private static List<Object> kindOf(CohortData.Form form) {
        return List.of(form.instrument(), form.questions().timing());
    }
}
