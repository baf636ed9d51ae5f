package org.stridelab.analysis.archives;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.MadeUpCohort;
import org.stridelab.analysis.publishing.Demographics;
import org.stridelab.analysis.publishing.Pseudonyms;
import org.stridelab.analysis.publishing.PublicCohort;

/** What the published files must not let anybody read back. */
class PublishedTest {
    private static final String ABOUT_YOU = """
            'order': '%s', 'factors': [{'name': 'c', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}]}],
            'procedure': {'before': [{'type': 'questionnaire', 'questionnaire': 'demographics'}], 'eachCondition': [{'type': 'trial'}]}""";

    /** Each is on the order row, and is as old and as fast, as their number says. */
    private static MadeUpCohort enrolled(String order, List<Integer> numbers) {
        MadeUpCohort data = new MadeUpCohort(ABOUT_YOU.formatted(order));
        for (int number : numbers) {
            data.enrol("P" + number, number == 2 ? "withdrawn" : "finished", number % 2)
                    .form(0, "complete", Map.of("age", Integer.toString(20 + number)))
                    .lap(1, "complete", number != 2, 100 + number)
                    .lap(2, "complete", number != 2, 200 + number);
        }
        return data;
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARING", "BIDS"})
    void theFilesAreTheSameWhoeverCameFirst(Archive archive) throws IOException {
        List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7));
        Map<String, String> files =
                Unzipped.of(archive, enrolled("latin-square", numbers)).files();
        Collections.shuffle(numbers, new Random(1));
        assertThat(Unzipped.of(archive, enrolled("latin-square", numbers)).files())
                .containsExactlyEntriesOf(files);
        assertThat(files.toString()).contains(",101,").doesNotContain(",102,");
    }

    @Test
    void aLabelStaysAsOthersComeAndNeedsTheSecret() throws IOException {
        MadeUpCohort few = enrolled("random", List.of(1, 3, 4));
        List<String> rows = Unzipped.of(Archive.SHARING, few).columns("trials.csv", "participant", "time_s");
        Unzipped later = Unzipped.of(Archive.SHARING, enrolled("random", List.of(1, 3, 4, 5, 6, 7)));
        assertThat(later.columns("trials.csv", "participant", "time_s")).containsAll(rows);
        assertThat(later.columns("participants.csv", "order_row")).containsOnly("");
        assertThat(PublicCohort.of(few, new Pseudonyms(new byte[] {2})).members())
                .noneMatch(member -> rows.toString().contains(member.code()));
    }

    @Test
    void numbersAboutPeopleAreAMeanOfAtLeastFive() throws IOException {
        Unzipped five = Unzipped.of(Archive.SHARING, enrolled("fixed", List.of(2, 4, 6, 8, 10, 12)));
        assertThat(five.columns("demographics.csv", "item", "n", "mean", "sd")).containsExactly("age|5|28|3.2");
        assertThat(five.rows("responses.csv")).isEmpty();
        assertThat(Unzipped.of(Archive.SHARING, enrolled("fixed", List.of(2, 4, 6, 8, 10)))
                        .rows("demographics.csv"))
                .isEmpty();
    }

    @Test
    void whatIsAskedBeforeTheConditionsIsOnlySummedUpInAnyLanguage() throws IOException {
        MadeUpCohort data = new MadeUpCohort("""
                'questionnaires': [{'id': 'intake', 'title': 'Intake', 'items': [
                  {'id': 'q1', 'type': 'number', 'text': 'Ile masz lat?', 'min': 0, 'max': 120},
                  {'id': 'q2', 'type': 'scale', 'text': 'The weight of the headset bothers me.', 'min': 1, 'max': 7}]}],
                'factors': [{'name': 'c', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}]}],
                'procedure': {'before': [{'type': 'questionnaire', 'questionnaire': 'intake'}], 'eachCondition': [{'type': 'trial'}]}""");
        for (int number = 0; number < 5; number++) {
            data.enrol("P" + number, "finished", 0)
                    .form(0, "complete", Map.of("q1", Integer.toString(30 + number), "q2", "3"));
        }
        Unzipped shared = Unzipped.of(Archive.SHARING, data);
        assertThat(shared.columns("responses.csv", "item")).hasSize(5).containsOnly("q2");
        assertThat(shared.columns("demographics.csv", "item", "n", "mean")).containsExactly("q1|5|32");
    }

    @Test
    void noCountOfAChoiceNorWhatTheTotalLeavesIsOfOneOrTwo() {
        List<String> genders = List.of("Woman", "Woman", "Woman", "Man", "Man", "Man", "Non-binary", "");
        int shown = 0;
        for (int size = 1; size <= 40; size++) {
            Random random = new Random(size);
            MadeUpCohort data = new MadeUpCohort(ABOUT_YOU.formatted("fixed"));
            List<String> given = random.ints(size / 2 + 1, 0, genders.size())
                    .mapToObj(genders::get)
                    .toList();
            given.forEach(gender -> data.enrol("P" + data.members().size(), "finished", 0)
                    .form(0, "complete", Map.of("gender", gender)));
            PublicCohort view = PublicCohort.of(data, MadeUpCohort.PSEUDONYMS);
            List<Demographics.Tally> tallies = view.demographics(
                    view.members().stream().map(CohortData.Member::code).toList());
            assertThat(tallies)
                    .as("%s", given)
                    .allMatch(tally -> tally.n() >= 3
                            && (tally.answer().equals(Demographics.REST)
                                    || tally.n() == Collections.frequency(given, tally.answer())));
            assertThat(tallies.stream().mapToInt(Demographics.Tally::n).sum())
                    .as("%s", given)
                    .isIn(0, given.size());
            shown += tallies.isEmpty() ? 0 : 1;
        }
        assertThat(shown).isGreaterThan(20);
    }
}
