package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.study.StudyFile;

@ExtendWith(SharedServer.class)
class StudiesTest {
    private final UUID station = UUID.randomUUID();
    private final Api api;

    StudiesTest(Api api) {
        this.api = api;
    }

    @Test
    void aBrokenFileIsRefusedWithEveryProblem() {
        Api.Reply reply =
                api.send("POST", "/studies", Api.studyFile("broken", "\n'seed': 'x',\n'settings': {'jump.speed': 1}"));
        reply.expectRefusal(400, "has 2 problems");
        assertThat(reply.json().get("problems").values())
                .extracting(
                        problem -> problem.get("line").asInt(),
                        problem -> problem.get("place").asString())
                .containsExactly(tuple(2, "seed"), tuple(3, "settings.jump.speed"));
        api.get("/studies/broken").expectRefusal(404, "no study \"broken\"");
        api.send("POST", "/studies", new byte[StudyFile.MAX_BYTES + 1]).expectRefusal(413, "limit");
        api.send("POST", "/studies", new byte[0]).expectRefusal(400, "empty");
    }

    @Test
    void anIdIsTakenOnceAlsoByRequestsThatComeTogether() {
        assertThat(Api.atOnce(
                        6,
                        i -> api.send("POST", "/studies", Api.studyFile("raced", "'title': 't" + i + "'"))
                                .status()))
                .containsOnlyOnce(201)
                .containsOnly(201, 409);
    }

    @Test
    void aRunningSessionKeepsItsSettingsAndEachRowNamesItsVersion() {
        String study = api.createStudy("'settings': {'jump.speedMps': 3}");
        api.enrol(study, "real", "A", "B").expect(201);
        api.takeSession(study, "A", station);
        byte[] edited = Api.studyFile(study, "'settings': {'jump.speedMps': 4}");
        for (int again = 0; again < 2; again++) {
            assertThat(api.send("PUT", "/studies/" + study, edited)
                            .expect(200)
                            .json()
                            .get("protocolVersion")
                            .asInt())
                    .isEqualTo(2);
        }
        for (Map.Entry<String, Double> expected : Map.of("A", 3.0, "B", 4.0).entrySet()) {
            SessionPlan plan =
                    api.takeSession(study, expected.getKey(), station).plan();
            MadeUpAttempt lap = new MadeUpAttempt(plan, 0, station, 2);
            assertThat(lap.opening.setup().settings().number("jump.speedMps")).isEqualTo(expected.getValue());
            api.upload(plan, lap.all()).expect(200);
        }
        assertThat(Api.columns(api.rows(study, "trials", "real"), "participant", "protocol_version"))
                .containsExactly("A 1", "B 2");
        assertThat(api.get("/studies/" + study + "?version=1").text()).contains("\"jump.speedMps\": 3");
    }

    @Test
    void theDesignCanChangeAfterAPilotButNotAfterARealParticipantHasAnOrder() {
        String study = api.createStudy(Api.conditions(4));
        api.enrol(study, "pilot", "T1", "T2", "T3", "T4", "T5", "T6").expect(201);
        api.enrol(study, "real", "P1").expect(201);
        Stream.of("T1", "T2", "T3", "T4").forEach(code -> api.takeSession(study, code, station));
        api.send("PUT", "/studies/" + study, Api.studyFile(study, Api.conditions(2)))
                .expect(200);
        Stream.of("T5", "T6").forEach(code -> api.takeSession(study, code, station));
        List<String> sequences = Api.columns(api.rows(study, "participants", "pilot"), "order_sequence");
        assertThat(sequences.subList(0, 4)).allMatch(sequence -> sequence.contains("c3"));
        assertThat(sequences.subList(4, 6)).containsExactlyInAnyOrder("c0 > c1", "c1 > c0");

        api.takeSession(study, "P1", station);
        api.send("PUT", "/studies/" + study, Api.studyFile(study, Api.conditions(3)))
                .expectRefusal(409, "a real participant has an order");
        api.send("PUT", "/studies/" + study, Api.studyFile(study, "'order': 'fixed', " + Api.conditions(2)))
                .expect(409);
        api.send("PUT", "/studies/" + study, Api.studyFile("other", Api.conditions(2)))
                .expectRefusal(409, "The file's id");
    }

    @Test
    void practiceIsRecordedButNotCounted() {
        String study = api.createStudy(
                Api.conditions(3)
                        + ", 'procedure': {'eachCondition': [{'type': 'trial', 'practice': true}, {'type': 'trial', 'repeat': 2}]}");
        api.enrol(study, "real", "P1").expect(201);
        SessionPlan plan = api.takeSession(study, "P1", station).plan();
        IntStream.range(0, 9)
                .forEach(step -> api.upload(plan, new MadeUpAttempt(plan, step, station, 2).all())
                        .expect(200));
        assertThat(Api.columns(api.rows(study, "trials", "real"), "practice", "counted"))
                .hasSize(9)
                .satisfies(rows ->
                        assertThat(Collections.frequency(rows, "true false")).isEqualTo(3))
                .satisfies(rows ->
                        assertThat(Collections.frequency(rows, "false true")).isEqualTo(6));
    }

    @Test
    void anExportNamesWhatIsWrongWithItsAddress() {
        String study = api.createStudy(Api.conditions(2));
        api.enrol(study, "pilot", "T1").expect(201);
        String export = "/studies/" + study + "/export/";
        api.get(export + "trials.csv?cohorts=pilot").expectRefusal(400, "did you mean \"cohort\"?");
        api.get(export + "laps.csv").expectRefusal(404, "The tables are participants, trials");
        api.get(export + "trials.csv?cohort=all").expectRefusal(400, "real, pilot or simulated");
        api.get(export + "frames.csv?participant=T1").expectRefusal(404, "ask with cohort=pilot");
        assertThat(api.get(export + "trials.csv").text())
                .startsWith("study,protocol_version,cohort,participant,session,position,condition,c,trial,")
                .hasLineCount(1);
    }
}
