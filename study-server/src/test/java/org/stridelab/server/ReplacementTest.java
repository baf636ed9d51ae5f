package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.server.participants.Participants;

/** Leaving, replacing, and what the view of balance says meanwhile. */
@ExtendWith(SharedServer.class)
class ReplacementTest {
    private final Api api;
    private final String study;
    private final Desk desk;

    ReplacementTest(Api api) {
        this.api = api;
        study = api.createStudy(Api.conditions(4));
        desk = new Desk(api, study);
        api.enrol(study, "real", "A", "B", "C", "D", "E", "F", "G").expect(201);
    }

    @Test
    void aReservedOrderGoesToTheReplacementAndToNobodyElse(StudyServer server) {
        start("A", "B", "C", "D");
        assertThat(balance()).contains("Balanced", "4 have yet to finish", "c0 1 1 1 1", "c3 1 1 1 1");
        api.withdraw(study, "A").expect(204);
        exclude("B").expect(200, "B is excluded");
        assertThat(balance()).contains("2 more make the next full set").doesNotContain("A · ");

        replace("A", "G").expect(200, "G replaces A", "Reserved order");
        assertThat(balance()).contains("1 more makes the next full set", "G · reserved");
        assertThat(column("G", "order_row")).as("before they start").isEmpty();
        start("E", "G");

        assertThat(column("E", "order_row")).isEqualTo(column("B", "order_row"));
        assertThat(column("G", "order_row")).isEqualTo(column("A", "order_row"));
        assertThat(server.context().getBean(Participants.class).replaced(study).values())
                .containsExactlyInAnyOrder("A", "B");
        replace("B", "F").expect(409, "B is replaced by E already");
        assertThat(balance()).contains("Balanced");
    }

    @Test
    void aReplacementGetsExactlyTheGroupAndOrderAlsoWhereOthersAreFree() {
        String mixed = api.createStudy(Api.conditions(6)
                .replaceFirst(
                        "]$", ", {'name': 'g', 'assignment': 'between', 'levels': [{'name': 'x'}, {'name': 'y'}]}]"));
        Desk other = new Desk(desk.console(), mixed);
        api.enrol(mixed, "real", "P01").expect(201);
        for (int number = 1; number < 4; number++) {
            api.takeSession(mixed, "P0" + number, UUID.randomUUID());
            api.withdraw(mixed, "P0" + number).expect(204);
            other.post("/replacements", "code", "P0" + number).expect(200, "P0" + (number + 1) + " replaces");
        }
        api.takeSession(mixed, "P04", UUID.randomUUID());
        assertThat(Set.copyOf(Api.columns(api.rows(mixed, "participants", "real"), "g", "order_row")))
                .hasSize(1);
        assertThat(other.text("/balance")).contains("Group", "11 more make the next full set", "P04 · started");
    }

    @Test
    void aReservationIsFreedWhenItsHolderLeavesOrItIsCancelled() {
        start("A", "B", "C", "D");
        api.withdraw(study, "A").expect(204);
        replace("A", "G").expect(200);
        api.withdraw(study, "G").expect(204);
        replace("A", "F").expect(200);
        desk.post("/replacements/cancel", "code", "F").expect(200, "replaces nobody");
        desk.post("/replacements/cancel", "code", "F").expect(409, "No order is reserved");
        assertThat(balance()).contains("1 more makes", "0 reserved");
        start("E");
        assertThat(column("E", "order_row")).isEqualTo(column("A", "order_row"));
    }

    @Test
    void onlyOneWhoLeftWithAnOrderIsReplacedOnceAndByOneWhoHasNone() {
        api.enrol(study, "pilot", "T").expect(201);
        start("A", "B", "C");
        replace("A", "G").expect(409, "still in the study");
        Stream.of("A", "B", "D").forEach(code -> api.withdraw(study, code).expect(204));
        replace("D", "G").expect(409, "no order to pass on");
        replace("A", "C").expect(409, "C is started");
        replace("A", "T").expect(409, "not in the real cohort");
        assertThat(Api.atOnce(4, i -> replace("A", "").status())).containsExactlyInAnyOrder(200, 409, 409, 409);
        replace("B", "P01").expect(409, "replaces somebody else");
        assertThat(api.rows(study, "participants", "real")).hasSize(8);
    }

    @Test
    void anExclusionUncountsTheDataUntilItIsTakenBack() {
        UUID station = UUID.randomUUID();
        SessionPlan plan = api.takeSession(study, "A", station).plan();
        api.upload(plan, new MadeUpAttempt(plan, 0, station, 2).all()).expect(200);
        desk.post("/exclusions", "code", "A", "reason", " ").expect(400, "Choose a cause");
        desk.post("/causes", "code", "A", "cause", "other").expect(409, "no cause to change");
        desk.post("/exclusions/cancel", "code", "A", "reason", "x").expect(409, "no exclusion to take back");
        exclude("A").expect(200);
        exclude("A").expect(409, "was excluded already");
        assertThat(column("A", "status") + " " + column("A", "withdrawal_reason"))
                .isEqualTo("excluded equipment");
        desk.post("/causes", "code", "A", "cause", "instructions").expect(200, "Cause changed");
        assertThat(column("A", "withdrawal_reason")).isEqualTo("instructions");
        assertThat(Api.columns(api.rows(study, "trials", "real"), "counted")).containsExactly("false");
        replace("A", "G").expect(200);

        desk.post("/exclusions/cancel", "code", "A", "reason", "it was the cable")
                .expect(200, "G no longer replaces them", "tracking lost", "it was the cable", "by admin");
        assertThat(column("A", "status") + " " + column("A", "withdrawal_reason"))
                .isEqualTo("started ");
        assertThat(Api.columns(api.rows(study, "trials", "real"), "counted")).containsExactly("true");
        assertThat(balance()).contains("1 started", "0 reserved");

        exclude("A").expect(200);
        api.withdraw(study, "A").expect(204);
        desk.post("/exclusions/cancel", "code", "A", "reason", "x").expect(409, "A is withdrawn");
    }

    @Test
    void aNewDesignEndsReservationsAndLeavesEarlierOrdersOutOfTheBalance() {
        api.enrol(study, "pilot", "T1", "T2", "T3").expect(201);
        start("T1", "T2");
        api.withdraw(study, "T1").expect(204);
        replace("T1", "T3").expect(200);
        api.send("PUT", "/studies/" + study, Api.studyFile(study, Api.conditions(2)))
                .expect(200);
        assertThat(desk.text("/balance?cohort=pilot"))
                .contains("Nobody holds an order", "1 participant with an order of an earlier design");
        replace("T1", "T3").expect(409, "earlier design");
    }

    @ParameterizedTest
    @CsvSource({
        "7, all-permutations, 5039 more make the next full set, 5039 free orders are not listed",
        "7, random, Random orders, P1 · started",
        "1, fixed, Nothing to balance, P1 · started"
    })
    void theBalanceCopesWithHugeRandomAndSingleOrders(int conditions, String order, String verdict, String more) {
        String other = api.createStudy(
                (conditions == 1 ? "" : Api.conditions(conditions) + ", ") + "'order': '" + order + "'");
        api.enrol(other, "real", "P1").expect(201);
        api.takeSession(other, "P1", UUID.randomUUID());
        assertThat(new Desk(desk.console(), other).text("/balance"))
                .contains(verdict, more)
                .hasSizeLessThan(2000);
    }

    private void start(String... codes) {
        Stream.of(codes).forEach(code -> api.takeSession(study, code, UUID.randomUUID()));
    }

    private Desk.Page exclude(String code) {
        return desk.post("/exclusions", "code", code, "cause", "equipment", "reason", "tracking lost");
    }

    private Desk.Page replace(String code, String by) {
        return desk.post("/replacements", "code", code, "replacement", by);
    }

    private String balance() {
        return desk.text("/balance?cohort=real");
    }

    private String column(String code, String column) {
        return api.rows(study, "participants", "real").stream()
                .filter(row -> row.get("participant").equals(code))
                .findFirst()
                .orElseThrow()
                .get(column);
    }
}
