package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.session.SessionPlan;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class ParticipantsTest {
    private final UUID station = UUID.randomUUID();
    private final Api api;
    private final String study;

    ParticipantsTest(Api api) {
        this.api = api;
        study = api.createStudy(Api.conditions(4));
    }

    private List<String> participants(String cohort, String... columns) {
        return Api.columns(api.rows(study, "participants", cohort), columns);
    }

    @Test
    void aReplacementTakesTheOrderThatAWithdrawalFreed() {
        api.enrol(study, "real", "P1", "P2", "P3", "P4", "P5").expect(201);
        assertThat(participants("real", "order_row"))
                .as("enrolling uses up no order")
                .containsOnly("");
        List<SessionPlan> plans = Stream.of("P1", "P2", "P3", "P4")
                .map(code -> api.takeSession(study, code, station).plan())
                .toList();
        api.upload(plans.get(1), new MadeUpAttempt(plans.get(1), 0, station, 2).all())
                .expect(200);
        api.withdraw(study, "P2").expect(204);
        api.takeSession(study, "P5", station);

        List<String> orders = participants("real", "order_sequence");
        assertThat(orders.subList(0, 4)).doesNotHaveDuplicates();
        assertThat(orders.get(4)).isEqualTo(orders.get(1));
        assertThat(participants("real", "status", "withdrawal_reason").get(1)).isEqualTo("withdrawn not-stated");
        assertThat(Api.columns(api.rows(study, "notes", "real"), "participant", "session", "kind", "text"))
                .contains("P2  withdrawal felt sick");
        String withdrawals = "/studies/" + study + "/withdrawals";
        api.send("POST", withdrawals, Api.json("{'participant': 'P3'}")).expectRefusal(400, "choose a cause");
        api.send("POST", withdrawals, Api.json("{'participant': 'P3', 'cause': 'ill'}"))
                .expectRefusal(400, "not one of sickness, discomfort");
        api.send("POST", withdrawals, Api.json("{'participant': 'P3', 'cause': 'no-time'}"))
                .expect(204);
        assertThat(participants("real", "withdrawal_reason").get(2)).isEqualTo("no-time");
        assertThat(Api.columns(api.rows(study, "trials", "real"), "participant", "status", "counted"))
                .containsExactly("P2 complete false");
        api.requestSession(study, "P2", station).expectRefusal(409, "was withdrawn");
        api.withdraw(study, "P2").expectRefusal(409, "already");
    }

    @Test
    void amongThoseWhoFinishAfterADropoutEachPositionAndEachPairOfNeighboursOccursOnce() {
        for (String code : List.of("P1", "P2", "P3", "P4", "P5")) {
            api.enrol(study, "real", code).expect(201);
            if (code.equals("P5")) {
                api.withdraw(study, "P2").expect(204);
            }
            SessionPlan plan = api.takeSession(study, code, station).plan();
            for (int step = 0; step < (code.equals("P2") ? 1 : 4); step++) {
                api.upload(plan, new MadeUpAttempt(plan, step, station, 2).all())
                        .expect(200);
            }
        }
        assertThat(participants("real", "status"))
                .containsExactly("finished", "withdrawn", "finished", "finished", "finished");
        List<Map<String, String>> counted = api.rows(study, "trials", "real").stream()
                .filter(trial -> trial.get("counted").equals("true"))
                .toList();
        assertThat(Api.columns(counted, "condition", "position")).hasSize(16).doesNotHaveDuplicates();
        assertThat(IntStream.range(1, 16)
                        .filter(at -> at % 4 > 0)
                        .mapToObj(at -> counted.get(at - 1).get("condition")
                                + counted.get(at).get("condition")))
                .hasSize(12)
                .doesNotHaveDuplicates();
    }

    @Test
    void theListIsSearchedByCodeAndFilteredByStatus() {
        Desk desk = new Desk(api, study);
        api.enrol(study, "real", "Anna 1", "ANNA2", "Bo").expect(201);
        api.withdraw(study, "ANNA2").expect(204);
        assertThat(desk.text("/participants?search=anna"))
                .contains("Anna 1", "ANNA2")
                .doesNotContain("Bo ");
        assertThat(desk.text("/participants?search=anna&status=enrolled"))
                .contains("Anna 1", "Enrolled (2)", "Withdrawn (1)")
                .doesNotContain("ANNA2");
        assertThat(desk.text("/participants?search=%00z&page=-4")).contains("No real participant matches");
        desk.post("/participants", "cohort", "simulated", "count", "9".repeat(30))
                .expect(400, "Must be from 1 to 5000");
        desk.post("/participants", "cohort", "simulated", "count", "2").expect(200, "SIM02");
    }

    @Test
    void contactDetailsAreAddedAndCorrectedAndReachNoExport() {
        Desk desk = new Desk(api, study);
        api.enrol(study, "real", "P1").expect(201);
        desk.post("/contacts", "code", "P1", "label", "Name", "value", "Müller, 眩晕")
                .expect(200, "Müller, 眩晕");
        Desk.Page refused = desk.post(
                        "/contacts", "code", "P1", "label", "Name", "value", "Meier", "label", "", "value", "Room 5")
                .expect(400, "Say what kind of detail");
        assertThat(refused.html()).contains("value=\"Meier\"", "value=\"Room 5\"", "contact1-error");
        desk.post("/contacts", "code", "P1", "label", "Name", "value", "a\0b").expect(400, "plain text");
        desk.post("/contacts", "code", "P1", "label", "Name", "value", "", "label", "Office", "value", "<b>Room 5")
                .expect(200, "Office <b>Room 5");
        assertThat(desk.text("/participant?code=P1")).doesNotContain("Müller");
        assertThat(new String(api.export(study, "participants", "real"), StandardCharsets.UTF_8))
                .doesNotContain("Room 5", "Office");
    }

    @Test
    void twentyFourEnrolmentsAtOnceSpreadEvenlyOverTheOrders() {
        Console console = new Console(api);
        for (String preview : List.of("", "/protocol", "/balance?cohort=simulated")) {
            console.page("/studies/" + study + preview);
        }
        Api.atOnce(24, i -> {
            Api.Reply enrolled =
                    api.send("PUT", "/studies/" + study + "/simulated-participants/" + UUID.randomUUID(), new byte[0]);
            return api.takeSession(
                    study, enrolled.expect(200).json().get("participant").asString(), UUID.randomUUID());
        });
        assertThat(participants("simulated", "participant")).hasSize(24).doesNotHaveDuplicates();
        assertThat(participants("simulated", "order_row").stream()
                        .collect(Collectors.groupingBy(row -> row, Collectors.counting())))
                .isEqualTo(Map.of("1", 6L, "2", 6L, "3", 6L, "4", 6L));
    }

    @Test
    void aRepeatedEnrolmentOfASimulatedParticipantAddsNobody() {
        String path = "/studies/" + study + "/simulated-participants/" + UUID.randomUUID();
        assertThat(Api.atOnce(
                        4,
                        i -> api.send("PUT", path, new byte[0])
                                .expect(200)
                                .json()
                                .get("participant")
                                .asString()))
                .containsOnly("SIM01");
        assertThat(participants("simulated", "participant")).containsExactly("SIM01");
    }

    @Test
    void eachCohortIsCounterbalancedAndExportedApart() {
        api.enrol(study, "pilot", "T1", "T2", "T3").expect(201);
        api.enrol(study, "real", "P1", "P2", "P3", "P4").expect(201);
        Stream.of("T1", "P1", "T2", "P2", "T3", "P3", "P4").forEach(code -> api.takeSession(study, code, station));
        assertThat(participants("real", "cohort", "order_row"))
                .containsExactlyInAnyOrder("real 1", "real 2", "real 3", "real 4");
        assertThat(participants("pilot", "participant")).containsExactly("T1", "T2", "T3");
    }

    @Test
    void aRosterWithOneBadRowAddsNobody() {
        api.enrol(study, "real", "P01").expect(201);
        Api.Reply reply = api.enrol(study, "pilot", "P02", "p01 ", "P03", "p 03", "Total", "P04");
        reply.expectRefusal(400, "line 6: \"Total\" looks like a summary row");
        reply.expectRefusal(400, "line 3: \"p01\" cannot be told from \"P01\"");
        reply.expectRefusal(400, "line 5: \"p 03\" cannot be told from \"P03\" on line 4");
        assertThat(participants("pilot", "participant")).isEmpty();
    }

    @Test
    void anImportSaysWhichColumnsItKeepsOutOfExports() {
        List<String> contact = List.of(
                "Student name",
                "What is your name?",
                "FirstName",
                "E-Mail",
                "Cell",
                "WhatsApp",
                "Mobile number",
                "ZIP code",
                "First",
                "Last",
                "NetID");
        List<String> data = List.of(
                "Contact lenses",
                "Mobile gaming hours",
                "Smartphone use",
                "Email consent",
                "Condition name",
                "First time in VR",
                "Age");
        String roster = "code;" + String.join(";", contact) + ";Seat (private);" + String.join(";", data)
                + ";Avatar name (export)\nP1";
        JsonNode reply = api.send("POST", "/studies/" + study + "/participants", Api.json(roster))
                .expect(201)
                .json();
        assertThat(reply.get("contactColumns").values())
                .extracting(JsonNode::asString)
                .containsAll(contact)
                .endsWith("Seat")
                .hasSize(contact.size() + 1);
        assertThat(reply.get("exportedColumns").values())
                .extracting(JsonNode::asString)
                .containsAll(data)
                .endsWith("Avatar name")
                .hasSize(data.size() + 1);

        api.send("POST", "/studies/" + study + "/participants", Api.json("code,age\nP2,31"))
                .expect(201);
        assertThat(participants("real", "Age"))
                .as("a later roster's heading in another case is the same column")
                .containsExactly("", "31");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "x-UTF-16LE-BOM", "UTF-8"})
    void aRosterSavedByExcelKeepsItsTextAndItsContactDetailsStayOutOfExports(String charset) {
        String roster = "Spring study;;;;\r\n;;;;\r\nParticipant ID;Name;Note;reach;Status\r\n"
                + "007;Müller;\"=1, \"\"two\"\"\nlines\";m@example.org;student\r\n;;;;\r\n";
        api.send("POST", "/studies/" + study + "/participants", roster.getBytes(Charset.forName(charset)))
                .expect(201);
        assertThat(participants("real", "participant", "Note", "roster_Status", "status"))
                .containsExactly("007 =1, \"two\"\nlines student enrolled");
        assertThat(new String(api.export(study, "participants", "real"), StandardCharsets.UTF_8))
                .doesNotContain("Müller", "example.org");
        assertThat(new Console(api).page("/studies/" + study + "/participant?code=007"))
                .contains("Müller", "m@example.org");
    }
}
