package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SessionPlan;

/** Groups that the roster gives, or that are balanced within one of its columns. */
@ExtendWith(SharedServer.class)
class RosterGroupsTest {
    private static final String GROUPS =
            "'factors': [{'name': 'top', 'assignment': 'between', 'levels': [{'name': 'slow'}, {'name': 'fast'}]}]";

    private final Api api;

    RosterGroupsTest(Api api) {
        this.api = api;
    }

    private Api.Reply roster(String study, String file) {
        return api.send("POST", "/studies/" + study + "/participants", Api.json(file));
    }

    private void finish(String study, String code) {
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, code, station).plan();
        api.upload(plan, new MadeUpAttempt(plan, 0, station, 2).all()).expect(200);
    }

    @Test
    void theRosterGivesGroupsAndAnEmptyCellLeavesItToTheOrder() throws IOException {
        Path designs = Path.of("src/test/resources/designs");
        api.send("POST", "/studies", Files.readAllBytes(designs.resolve("chosen-group.json")))
                .expect(201);
        assertThat(roster("groups", Files.readString(designs.resolve("chosen-group.roster.csv")))
                        .expect(201)
                        .text())
                .contains("Used to put each participant in a group");
        finish("groups", "K1");
        finish("groups", "K2");
        Desk desk = new Desk(api, "groups");
        assertThat(desk.text("/report.html?cohort=real"))
                .contains("The groups of “top” were given by the roster, and not assigned at random.")
                .doesNotContain("smallest at the time");

        roster("groups", "code,Top\nK3,\nK4, FAST\nK5,slow").expect(201);
        finish("groups", "K3");
        assertThat(Api.columns(api.rows("groups", "trials", "real"), "participant", "top"))
                .containsExactly("K1 fast", "K2 fast", "K3 slow");
        assertThat(desk.text("/report.html?cohort=real"))
                .contains("for 2 of the 3 participants. Otherwise, each participant was assigned");

        api.withdraw("groups", "K1").expect(204);
        desk.post("/replacements", "code", "K1", "replacement", "K5").expect(409, "in another group");
        desk.post("/replacements", "code", "K1", "replacement", "K4").expect(200);
        desk.post("/participants/private-columns", "column", "top").expect(409, "cannot be private");
    }

    @Test
    void aWrongLevelIsRefusedWithItsRowAndAgainIfTheDesignHasChangedSince() {
        String study = api.createStudy(GROUPS);
        assertThat(roster(study, "code,top\nA,slow\nB,fsat").expect(400).text())
                .contains("line 3", "is not a level of the factor top; did you mean");
        assertThat(roster(study, "code,top (private)\nA,slow").expect(400).text())
                .contains("cannot be private");

        roster(study, "code,top\nA,slow").expect(201);
        api.send("PUT", "/studies/" + study, Api.studyFile(study, GROUPS.replace("slow", "easy")))
                .expect(200);
        api.requestSession(study, "A", UUID.randomUUID())
                .expectRefusal(409, "\"slow\" is not a level of the factor top");
    }

    @Test
    void groupsAreBalancedWithinAColumnWhichMayBePrivate() {
        String study = api.createStudy("'balanceWithin': 'hand', " + GROUPS);
        roster(study, "code,Hand\nP1,left\nP2,right\nP3,Left\nP4,both\nP5,right\nP6,both")
                .expect(201);
        Desk desk = new Desk(api, study);
        IntStream.rangeClosed(1, 3).forEach(number -> finish(study, "P" + number));
        assertThat(desk.text("/balance?cohort=real")).contains("Within hand", "left 1 1");

        desk.post("/participants/private-columns", "column", "Hand").expect(200);
        IntStream.rangeClosed(4, 6).forEach(number -> finish(study, "P" + number));
        assertThat(desk.text("/balance?cohort=real"))
                .contains("private value 1 1 1", "private value 2 1 1", "private value 3 1 1")
                .doesNotContain("left 1");
        assertThat(desk.text("/report.html?cohort=real")).contains("stratified by the roster's column “hand”");
    }
}
