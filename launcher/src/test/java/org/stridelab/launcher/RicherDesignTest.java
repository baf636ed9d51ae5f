package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;

/** Mirrored subsets of the conditions, on two days in two worlds, from the station to {@code verify} and {@code analyze}. */
@ExtendWith(SharedServer.class)
class RicherDesignTest {
    @Test
    void itRunsVerifiesAndIsAnalysed(Api api, StudyServer server, @TempDir Path folder) throws IOException {
        SeededStudy study = SeededStudy.run(api, folder, 3, """
                'world': 'arena', 'order': 'latin-square', 'conditionsPerParticipant': 2, 'mirrored': true,
                'sessions': {'conditions': 'repeat'}, 'settings': {'technique': 'continuous', 'continuous.speedMps': 2, 'trial.countdownS': 0},
                'factors': [{'name': 'c', 'assignment': 'within', 'levels': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}]},
                  {'name': 'day', 'assignment': 'session', 'levels': [{'name': 'one'}, {'name': 'two', 'world': 'room'}]}],
                'procedure': {'eachCondition': [{'type': 'trial', 'phases': [{'task': 'reach', 'targets': [{'lengthM': 1}]}]}],
                  'after': [{'type': 'questionnaire', 'questionnaire': 'sus', 'shuffled': true}]}""");

        assertThat(Api.columns(study.rows("trials"), "session", "position", "block", "day", "course", "part")
                        .subList(0, 8))
                .containsExactly(
                        "1 1 1 one arena all",
                        "1 2 1 one arena all",
                        "1 3 2 one arena all",
                        "1 4 2 one arena all",
                        "2 5 1 two room all",
                        "2 6 1 two room all",
                        "2 7 2 two room all",
                        "2 8 2 two room all");
        List<Map<String, String>> asAsked = study.rows("responses").subList(0, 10).stream()
                .sorted(Comparator.comparing(row -> Integer.parseInt(row.get("item_position"))))
                .toList();
        assertThat(asAsked).isNotEqualTo(study.rows("responses").subList(0, 10));
        List<String> asAnswered = SharedServer.database(server)
                .sql("""
                select r.item from response r join study_session s on s.id = r.session_id
                join participant p on p.id = s.participant_id where p.study_id = ? and p.number = 1 order by r.number
                """)
                .param(study.id())
                .query(String.class)
                .list();
        assertThat(asAnswered).isEqualTo(Api.columns(asAsked, "item"));

        Path table = Files.write(
                folder.resolve("trials.csv"),
                api.get("/studies/" + study.id() + "/export/trials.csv?cohort=simulated")
                        .bytes());
        assertThat(Run.of("analyze", table, "--value", "reach_time_s", "--within", "c,day", "--incomplete")
                        .succeeded()
                        .out())
                .contains("3 participants analysed", "Incomplete-block ANOVA", "model-based t-tests");
    }
}
