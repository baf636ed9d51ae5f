package org.stridelab.runtime.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.questionnaires.Instruments;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;

class RespondentTest {
    private static final int PEOPLE = 200;

    private static IntStream sicknessAfter(String technique, double seconds) {
        return IntStream.range(0, PEOPLE).map(seed -> {
            Respondent person = new Respondent(seed);
            person.travel(seconds * (technique.equals("teleport") ? 0.25 : 1));
            return person.rateSickness();
        });
    }

    private static double mean(IntStream ratings) {
        return ratings.average().orElseThrow();
    }

    @Test
    void theyCountOnlyTheEarlierSessionsThatHadThisWorld() {
        Respondent person = new Respondent(1);
        for (int session = 1; session <= 3; session++) {
            person.arrive(session);
            person.meet(Set.of(session < 3 ? "arena" : "maze"));
        }

        assertThat(person.earlierSessionsIn("arena")).isEqualTo(2);
        assertThat(person.earlierSessionsIn("maze")).isZero();
    }

    @Test
    void everyAnswerIsOneThatItsItemCanHaveAndFollowsFromTheSeed() {
        List<Item> own = new ArrayList<>(List.of(
                new Item("age", Item.Type.NUMBER, "?", 60, 99, 1, List.of(), false),
                new Item("mass", Item.Type.NUMBER, "?", -0.5, 1e9, 0, List.of(), false),
                new Item("odd", Item.Type.NUMBER, "?", 1, 2, 0.7, List.of(), false),
                new Item("why", Item.Type.TEXT, "?", 0, 0, 0, List.of(), false)));
        IntStream.rangeClosed(1, 4)
                .forEach(rank -> own.add(new Item("r" + rank, Item.Type.RANK, "?", 1, 4, 1, List.of(), false)));
        List<Questionnaire> forms = new ArrayList<>(Instruments.all());
        forms.add(new Questionnaire("own", "", "", own, List.of()));
        for (Questionnaire form : forms) {
            Set<Map<String, String>> distinct = new HashSet<>();
            for (int seed = 0; seed < PEOPLE; seed++) {
                Map<String, String> answers = new Respondent(seed).answer(form, Map.of("r2", "1"));
                assertThat(answers)
                        .doesNotContainKey("r2")
                        .isEqualTo(new Respondent(seed).answer(form, Map.of("r2", "1")));
                answers.forEach((item, answer) -> assertThat(
                                form.item(item).orElseThrow().accept(answer).orElse(""))
                        .isEqualTo(answer));
                answers.put("r2", "1");
                assertThat(form.gaps(answers)).isEmpty();
                distinct.add(answers);
            }
            assertThat(distinct).as(form.id()).hasSizeGreaterThan(2);
        }
    }

    @Test
    void sicknessGrowsWithTravelLessByTeleportAndStaysBelowTheUsualThreshold() {
        assertThat(mean(sicknessAfter("continuous", 600)))
                .isGreaterThan(mean(sicknessAfter("teleport", 600)) + 1)
                .isGreaterThan(mean(sicknessAfter("continuous", 60)) + 1);
        assertThat(sicknessAfter("continuous", 7200).max().orElseThrow()).isBetween(8, 14);
    }

    @Test
    void theSsqRisesWithTravelAndReversedItemsAgreeWithTheRest() {
        Questionnaire ssq = Instruments.find("ssq").orElseThrow();
        Questionnaire sus = Instruments.find("sus").orElseThrow();
        double rise = 0;
        double usability = 0;
        for (int seed = 0; seed < PEOPLE; seed++) {
            Respondent person = new Respondent(seed);
            rise -= ssq.score(person.answer(ssq, Map.of())).get("ssq_total").orElseThrow();
            person.travel(420);
            rise += ssq.score(person.answer(ssq, Map.of())).get("ssq_total").orElseThrow();
            usability +=
                    sus.score(person.answer(sus, Map.of())).get("sus_total").orElseThrow();
        }
        assertThat(rise / PEOPLE).isBetween(10.0, 50.0);
        assertThat(usability / PEOPLE).isBetween(60.0, 80.0);
    }
}
