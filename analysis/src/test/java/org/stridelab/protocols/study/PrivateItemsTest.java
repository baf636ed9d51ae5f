package org.stridelab.protocols.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.questionnaires.Score;

class PrivateItemsTest {
    private static final String CREDIT = "'text': 'Your student number, for course credit'";
    private static final String SLEEP = "'text': 'Minutes of sleep'";

    private static Study asking(String item) {
        return Studies.read("""
                'questionnaires': [{'id': 'own', 'items': [
                    {'id': 'q1', 'type': 'number', 'min': 0, 'max': 1e9, %s},
                    {'id': 'fun', 'type': 'scale', 'min': 1, 'max': 7, 'text': 'Fun?'}],
                  'scores': [{'name': 'a', 'items': ['q1', 'fun']}, {'name': 'b', 'items': ['a']}, {'name': 'c', 'items': ['fun']}]}],
                'procedure': {'after': [{'type': 'questionnaire', 'questionnaire': 'own'}]}""".formatted(item));
    }

    /** Whether the answers that were given under the first version are private. */
    private static boolean hidesFirst(Study... versions) {
        return PrivateItems.of(List.of(versions))
                .has("own", own(versions[0]).items().get(0));
    }

    private static Questionnaire own(Study study) {
        return study.questionnaire("own").orElseThrow();
    }

    @Test
    void aGuessedItemTakesItsScoresAlong() {
        Study study = asking(CREDIT);
        Questionnaire rest = PrivateItems.of(List.of(study)).without(own(study));
        assertThat(rest.items()).extracting(Item::id).containsExactly("fun");
        assertThat(rest.scores()).extracting(Score::name).containsExactly("c");
    }

    @Test
    void theNewestChoiceHoldsForEarlierAnswers() {
        assertThat(hidesFirst(asking(SLEEP))).isFalse();
        assertThat(hidesFirst(asking(SLEEP), asking(SLEEP + ", 'private': true")))
                .isTrue();
        assertThat(hidesFirst(asking(SLEEP + ", 'private': true"), asking(SLEEP)))
                .isFalse();
        assertThat(hidesFirst(asking(CREDIT), asking(CREDIT + ", 'private': false")))
                .isFalse();
    }

    @Test
    void answersStayPrivateWhenTheirItemIsRemovedOrItsIdIsReused() {
        assertThat(hidesFirst(asking(SLEEP + ", 'private': true"), Studies.read("'seed': 1")))
                .isTrue();
        assertThat(hidesFirst(asking(CREDIT), asking(SLEEP))).isTrue();
    }

    @Test
    void theChoiceIsNoPartOfASessionsPlan() {
        assertThat(asking(SLEEP + ", 'private': true").stepsFor("P01", new Assignment(0, 0)))
                .isEqualTo(asking(SLEEP).stepsFor("P01", new Assignment(0, 0)));
    }

    @Test
    void aBuiltInItemCanBePrivateUnlessAKeyNeedsIt() {
        Study study =
                Studies.read("'questionnaires': [{'id': 'demographics', 'items': [{'id': 'age', 'private': true}]}]");
        assertThat(PrivateItems.of(List.of(study))
                        .without(study.questionnaire("demographics").orElseThrow())
                        .item("age"))
                .isEmpty();
        assertThat(Studies.problems("'questionnaires': [{'id': 'ssq', 'items': [{'id': 'ssq1', 'private': true}]}]"))
                .singleElement()
                .asString()
                .contains("items[0].private", "is not a known key");
    }
}
