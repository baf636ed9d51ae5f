package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Removing what was made by mistake, and archiving. */
@ExtendWith(SharedServer.class)
class RetirementTest {

    private static HttpResponse<String> remove(Console console, String study, String first, String last) {
        return console.submit(
                "/studies/" + study + "/participants/remove", "cohort", "real", "first", first, "last", last);
    }

    private static List<String> codes(Api api, String study) {
        return Api.columns(api.rows(study, "participants", "real"), "participant");
    }

    private static String created(Api api, String study) {
        return api.get("/studies")
                .json()
                .valueStream()
                .filter(one -> one.get("id").asString().equals(study))
                .findFirst()
                .orElseThrow()
                .get("createdAt")
                .asString();
    }

    @Test
    void aBatchWithoutDataGoesAndLeavesItsCodesFree(Api api) {
        Console console = new Console(api);
        String study = api.createStudy(Api.conditions(2));
        console.submit("/studies/" + study + "/participants", "cohort", "real", "count", 60);
        console.submit("/studies/" + study + "/contacts", "code", "P04", "label", "Name", "value", "Zorn");
        api.takeSession(study, "P02", UUID.randomUUID());

        assertThat(remove(console, study, "P01", "P60").body()).contains("P02 has data");
        assertThat(remove(console, study, "P60", "P03").statusCode()).isEqualTo(409);
        assertThat(codes(api, study)).hasSize(60);

        assertThat(remove(console, study, "P03", "P59").body()).contains("Removed 57");
        assertThat(codes(api, study)).containsExactly("P01", "P02", "P60");
        api.enrol(study, "real", "P04").expect(201);
        assertThat(console.page("/studies/" + study + "/participant?code=P04")).doesNotContain("Zorn");
        api.takeSession(study, "P04", UUID.randomUUID());
    }

    @Test
    void whoeverHasConsentedOrWithdrawnStays(Api api) {
        Console console = new Console(api);
        String study = api.createStudy("'consent': {'version': '1', 'text': 'May we?'}, " + Api.conditions(2));
        api.enrol(study, "real", "A", "B").expect(201);
        api.withdraw(study, "A").expect(204);
        String link = found("(/p/consent/\\w+)", console.page("/studies/" + study + "/consent?code=B"));
        console.submit(link, "answer", "decline", "shown", found("name=\"shown\" value=\"(\\w+)", console.page(link)));

        assertThat(remove(console, study, "A", "").body()).contains("A has left the study");
        assertThat(remove(console, study, "B", "").body()).contains("B has answered the consent form");
    }

    @Test
    void aNewStudyInheritsNothingFromTheRemovedOneWithItsId(Api api) {
        Console console = new Console(api);
        String questions =
                "'questionnaires': [{'id': 'q', 'title': 'Q', 'items': [{'id': 'word', 'type': 'text', 'text': 'Say', 'private': %s}]}],"
                        + " 'procedure': {'eachCondition': [{'type': 'trial'}], 'after': [{'type': 'questionnaire', 'questionnaire': 'q', 'place': 'browser'}]}, "
                        + Api.conditions(2);
        String study = api.createStudy(questions.formatted(false));
        String path = "/studies/" + study;
        String first = created(api, study);
        api.enrol(study, "real", "P1").expect(201);
        console.submit(path + "/slots/terms", "directions", "Old cellar", "noticeH", 1);
        assertThat(console.page(path + "/participants")).doesNotContain("Private answers");
        assertThat(console.submit(path + "/remove", "created", first).body()).contains("The study has participants");

        remove(console, study, "P1", "");
        assertThat(console.submit(path + "/remove", "created", first).body()).contains("is removed");
        api.get(path).expect(404);

        api.send("POST", "/studies", Api.studyFile(study, questions.formatted(true)))
                .expect(201);
        assertThat(console.submit(path + "/remove", "created", first).statusCode())
                .isEqualTo(409);
        api.enrol(study, "real", "P2").expect(201);
        assertThat(console.page(path + "/participants")).contains("Private answers");
        assertThat(console.page(path + "/slots")).doesNotContain("Old cellar");
        assertThat(console.page(path + "/audit.csv")).contains("P2").doesNotContain("P1", "Removed");
        assertThat(console.page("/audit.csv")).containsPattern("Removed the study.*" + study + " \\(removed\\)");
        assertThat(console.page("/audit")).contains(study + " (removed)").doesNotContain("%20(removed)");
    }

    @Test
    void anArchivedStudyKeepsItsDataAndBeginsNothingUntilItIsBack(Api api) {
        MadeUpSession session = new MadeUpSession(api, Api.conditions(2));
        Console console = session.console;
        String path = "/studies/" + session.study;
        api.enrol(session.study, "real", "P2", "P3").expect(201);
        assertThat(console.submit(path + "/archive", "archived", true).body()).contains("A session is running");
        session.run(0);
        session.run(1);
        console.submit(
                "/schedule/book",
                "study",
                session.study,
                "code",
                "P3",
                "station",
                new MadeUpStation(api).pair().id(),
                "experimenter",
                "admin",
                "date",
                "2098-01-07",
                "time",
                "10:00",
                "minutes",
                30);
        assertThat(console.submit(path + "/archive", "archived", true).body()).contains("P3 is booked");
        assertThat(remove(console, session.study, "P3", "").body()).contains("P3 has a booking");
        api.withdraw(session.study, "P3").expect(204);

        assertThat(console.submit(path + "/archive", "archived", true).body()).contains("This study is archived");

        assertThat(console.page("/").split("id=\"archive\""))
                .satisfiesExactly(
                        open -> assertThat(open).doesNotContain(path + "\""),
                        archived -> assertThat(archived).contains(path + "\""));
        api.enrol(session.study, "real", "P4").expectRefusal(409, "archived");
        api.requestSession(session.study, "P2", UUID.randomUUID()).expectRefusal(409, "archived");
        api.send("PUT", path, Api.studyFile(session.study, "'title': 'New', " + Api.conditions(2)))
                .expectRefusal(409, "archived");
        assertThat(session.table("trials", "participant")).hasSize(2);
        api.send("POST", path + "/erasures", Api.json("{'participant': 'P1'}")).expect(200);

        console.submit(path + "/archive", "archived", false);
        api.takeSession(session.study, "P2", UUID.randomUUID());
    }

    private static String found(String pattern, String page) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
