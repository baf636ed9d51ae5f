package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.server.Diary.DAY;
import static org.stridelab.server.Diary.accepted;
import static org.stridelab.server.Diary.at;
import static org.stridelab.server.Diary.found;
import static org.stridelab.server.Diary.refused;
import static org.stridelab.server.Diary.text;

import java.net.http.HttpResponse;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.stridelab.protocols.session.SessionPlan;

@ExtendWith(SharedServer.class)
class ScheduleTest {
    private static final String THREE_SESSIONS = "'sessions': {'count': 3, 'leastGapH': 20, 'conditions': 'repeat'}, ";

    private final Api api;
    private final StudyServer server;

    ScheduleTest(Api api, StudyServer server) {
        this.api = api;
        this.server = server;
    }

    private Diary diary(String members) {
        return new Diary(api, server, members);
    }

    private static HttpResponse<String> bookNow(Diary diary, String code, Object... others) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        return diary.book(
                code,
                now.toLocalTime().toString().substring(0, 5),
                Stream.concat(Stream.of("date", now.toLocalDate(), "offset", now.getOffset()), Stream.of(others))
                        .toArray());
    }

    @Test
    void aBerlinLabBooksAcrossBothClockChanges() throws Exception {
        Diary diary = diary("");
        refused(diary.admin.submit("/schedule/zone", "zone", "Mars/Olympus"), "zone", "from the list");
        assertThat(new Console(api, diary.experimenter, SharedServer.PASSWORD)
                        .submit("/schedule/zone", "zone", "Asia/Tokyo")
                        .statusCode())
                .isEqualTo(403);
        accepted(diary.admin.submit("/schedule/zone", "zone", "Europe/Berlin"));
        try {
            assertThat(text(diary.book("P1", "10:00", "date", "2027-03-29", "past", "on")
                            .body()))
                    .contains("P1 is booked for Mon 29 Mar 2027, 10:00–11:00", "P1 10:00–11:00");
            refused(diary.book("P2", "02:30", "date", "2027-03-28", "past", "on"), "time", "02:30 does not exist");
            HttpResponse<String> asked = diary.book("P2", "02:30", "date", "2027-10-31", "past", "on");
            refused(asked, "offset", "happens twice");
            List<String> offsets = found("name=\"offset\" value=\"([^\"]*)\"", asked.body());
            assertThat(diary.bookingsOf("P2")).isEmpty();
            accepted(diary.book("P2", "02:30", "date", "2027-10-31", "past", "on", "offset", offsets.get(0)));
            accepted(diary.book("P3", "02:30", "date", "2027-10-31", "past", "on", "offset", offsets.get(1)));

            List<String> starts = new ArrayList<>();
            for (String code : List.of("P1", "P2", "P3")) {
                starts.add(Diary.events(diary.admin.page(diary.bookingsOf(code).get(0) + "/calendar.ics"))
                        .get(0)
                        .get("DTSTART"));
            }
            assertThat(starts).containsExactly("20270329T080000Z", "20271031T003000Z", "20271031T013000Z");
            assertThat(text(diary.part("P2"))).contains("02:30 CEST–02:30 CET");
        } finally {
            accepted(diary.admin.submit("/schedule/zone", "zone", ZoneId.systemDefault()));
        }
    }

    @Test
    void nobodyAndNothingIsBookedTwiceEvenAtOnce() {
        Diary diary = diary("");
        Diary other = diary("");
        List<UUID> stations = Stream.generate(
                        () -> new MadeUpStation(api).pair().id())
                .limit(6)
                .toList();
        List<String> people = Stream.generate(diary::newExperimenter).limit(6).toList();
        // Two studies, so that a study's own lock cannot be what keeps them apart.
        List<IntFunction<HttpResponse<String>>> races = List.of(
                i -> i % 2 == 0
                        ? diary.book("P" + (i + 1), "08:0" + i, "experimenter", people.get(i))
                        : other.book("P" + (i + 1), "08:0" + i, "station", diary.station.id()),
                i -> diary.book("Q" + i, "10:0" + i, "station", stations.get(i)),
                i -> diary.book("R", "12:00", "station", stations.get(i), "experimenter", people.get(i)));
        api.enrol(diary.study, "real", "Q0", "Q1", "Q2", "Q3", "Q4", "Q5", "R").expect(201);
        for (IntFunction<HttpResponse<String>> race : races) {
            assertThat(Api.atOnce(6, race))
                    .extracting(HttpResponse::statusCode)
                    .containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
        }
    }

    @Test
    void aBookingIsMovedCancelledAndRestored() {
        Diary diary = diary("");
        accepted(diary.book("P1", "10:00"));
        refused(diary.book("P2", "10:59", "experimenter", diary.newExperimenter()), "station", "is taken on");
        refused(
                diary.book(
                        "P2", "09:01", "station", new MadeUpStation(api).pair().id()),
                "experimenter",
                "has another");
        refused(diary.book("P1", "15:00"), "session", "is booked already");
        accepted(diary.book("P2", "11:00"));

        String booking = diary.bookingsOf("P1").get(0);
        refused(diary.move(booking, 0, "10:30"), "station", "11:00–12:00");
        accepted(diary.move(booking, 0, "09:30"));
        refused(diary.move(booking, 0, "14:00"), "time", "meanwhile changed this booking");
        assertThat(text(diary.admin.submit(booking + "/no-show").body())).contains("has not come yet");
        accepted(diary.admin.submit(booking + "/cancel"));
        assertThat(text(diary.move(booking, 2, "14:00").body())).contains("cannot be moved");

        accepted(diary.book("P3", "09:30"));
        assertThat(text(diary.admin.submit(booking + "/restore").body())).contains("is taken on");
        accepted(diary.admin.submit(diary.bookingsOf("P3").get(0) + "/cancel"));
        accepted(diary.admin.submit(booking + "/restore"));
        assertThat(diary.statesOf("P1")).containsExactly("booked");

        api.revoke(diary.station.id());
        assertThat(text(diary.admin.page("/schedule?week=" + DAY + "&station=" + diary.station.id())))
                .contains("P1 09:30–10:30 Lab (revoked)");
        refused(diary.move(booking, 3, "14:00"), "station", "not paired");
        accepted(diary.move(
                booking, 3, "14:00", "station", new MadeUpStation(api).pair().id()));
    }

    @Test
    void sessionsKeepTheirOrderAndTheirGap() {
        Diary diary = diary(THREE_SESSIONS);
        refused(diary.book("P1", "10:00", "session", 2), "session", "Book session 1 of P1 first");
        refused(diary.book("P1", "10:00", "session", 4), "session", "has 3 sessions");
        accepted(diary.book("P1", "13:00"));
        refused(diary.book("P1", "10:00", "date", DAY.minusDays(5)), "time", "at least 20 h after session 1");
        ZonedDateTime earliest = at(DAY, "14:00").plusSeconds(20 * 3600).atZone(ZoneId.systemDefault());
        refused(
                diary.book("P1", earliest.toLocalTime().minusMinutes(1).toString(), "date", DAY.plusDays(1)),
                "time",
                "not before");
        accepted(diary.book("P1", earliest.toLocalTime().toString(), "date", DAY.plusDays(1)));
        refused(diary.move(diary.bookingsOf("P1").get(0), 0, "13:01"), "time", "at least 20 h before session 2");

        // The session that was run counts, though it was booked for another day.
        accepted(diary.book("P2", "08:00"));
        diary.finishSession("P2");
        refused(diary.book("P2", "16:00", "session", 1), "session", "has finished session 1");
        refused(bookNow(diary, "P2"), "time", "at least 20 h after session 1");
        accepted(diary.book("P2", "10:00", "date", DAY.minusDays(20)));
    }

    @Test
    void aSessionIsNotBookedPastTheGreatestGap() {
        Diary diary = diary(THREE_SESSIONS.replace("20,", "20, 'greatestGapH': 72,"));
        accepted(diary.book("P1", "13:00"));
        refused(diary.book("P1", "10:00", "date", DAY.plusDays(4)), "time", "at most 72 h after session 1");
        accepted(diary.book("P1", "12:00", "date", DAY.plusDays(3)));
        refused(diary.move(diary.bookingsOf("P1").get(0), 0, "08:00"), "time", "at most 72 h before session 2");
    }

    @Test
    void whoHasLeftOrFinishedIsNotBookedAndAnErasureLeavesNothing() {
        Diary diary = diary("");
        accepted(diary.book("P1", "10:00"));
        api.withdraw(diary.study, "P1");
        assertThat(diary.statesOf("P1")).containsExactly("cancelled");
        assertThat(text(diary.admin
                        .submit(diary.bookingsOf("P1").get(0) + "/restore")
                        .body()))
                .contains("is withdrawn");
        accepted(diary.book("P2", "14:00"));
        diary.finishSession("P2");
        refused(diary.book("P1", "10:00"), "code", "P1 is withdrawn");
        refused(diary.book("P2", "10:00"), "code", "P2 is finished");
        api.withdraw(diary.study, "P2");
        assertThat(diary.statesOf("P2")).containsExactly("done");

        accepted(diary.book("P3", "10:00"));
        String booking = diary.bookingsOf("P3").get(0);
        String link = diary.linkOf("P3");
        accepted(diary.admin.submit("/studies/" + diary.study + "/erasure", "code", "P3", "confirmation", "P3"));
        assertThat(diary.admin.get(booking).statusCode()).isEqualTo(404);
        assertThat(diary.admin.get(link).statusCode()).isEqualTo(404);
    }

    @Test
    void badInputIsRefusedBesideItsFieldAndKept() {
        Diary diary = diary("");
        Map<String, List<String>> wrong = Map.of(
                "date", List.of("", "+99999-01-01", "2027-02-30", "2001-01-01", "\0"),
                "time", List.of("", "24:00", "9"),
                "minutes", List.of("4", "721", "99999999999", "1.5"),
                "session", List.of("0", "x"),
                "station", List.of("", UUID.randomUUID().toString()),
                "experimenter", List.of("", "nobody\0"),
                "code", List.of("", "<b>\0"),
                "study", List.of("", "\0"));
        wrong.forEach((field, values) -> values.forEach(value -> {
            HttpResponse<String> reply = diary.book("P1", "10:15", field, value);
            refused(reply, field, "");
            assertThat(reply.body())
                    .contains(field.equals("time") ? "value=\"" + DAY : "value=\"10:15\"")
                    .doesNotContain("<b>");
        }));
        assertThat(diary.bookingsOf("P1")).isEmpty();
        assertThat(diary.admin.get("/schedule?week=99999-01-01").statusCode()).isEqualTo(400);
        accepted(diary.admin.get("/schedule?station=%00%26%7B"));
    }

    @Test
    void anotherTeamsBookingShowsOnlyAsTaken() {
        Diary theirs = diary("'title': 'Secret title', ");
        Diary mine = diary("");
        api.enrol(theirs.study, "real", "HIDDEN").expect(201);
        accepted(bookNow(theirs, "HIDDEN", "minutes", 5));
        Console outsider = new Console(api, mine.experimenter, SharedServer.PASSWORD);
        String week = outsider.page("/schedule?station=" + theirs.station.id());
        assertThat(text(week)).contains(" taken ");
        HttpResponse<String> intruding = outsider.submit(
                "/schedule/book",
                Map.of(
                        "study",
                        theirs.study,
                        "code",
                        "P1",
                        "station",
                        theirs.station.id(),
                        "experimenter",
                        theirs.experimenter,
                        "date",
                        DAY,
                        "time",
                        "10:00",
                        "minutes",
                        60));
        refused(intruding, "study", "one of your studies");
        for (String page : List.of(
                week,
                intruding.body(),
                outsider.page("/today"),
                outsider.page("/schedule/book?study=" + theirs.study))) {
            assertThat(page).doesNotContain("HIDDEN", "Secret title", theirs.experimenter);
        }
        String booking = theirs.bookingsOf("HIDDEN").get(0);
        assertThat(outsider.get(booking).statusCode()).isEqualTo(404);
        assertThat(outsider.submit(booking.replace(theirs.study, mine.study) + "/cancel")
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void todayFollowsABookingFromLateToDone() {
        Diary diary = diary("");
        Console own = new Console(api, diary.experimenter, SharedServer.PASSWORD);
        assertThat(own.page("/today")).contains("Nothing is booked for today");
        accepted(bookNow(diary, "P1"));
        diary.jdbc
                .sql("update station_pulse set heard_at = null where station_id = ?")
                .param(diary.station.id())
                .update();
        assertThat(own.page("/today")).contains(">late<", "The station is offline", "disabled");

        String booking = diary.bookingsOf("P1").get(0);
        assertThat(own.submit(booking + "/no-show", "from", "today").body())
                .contains(">no-show<")
                .doesNotContain("Start session");
        accepted(own.submit(booking + "/restore"));
        diary.station.beat(null, MadeUpStation.IDLE);
        assertThat(own.page("/today"))
                .contains("Start session", "value=\"" + diary.station.id())
                .doesNotContain("disabled");

        SessionPlan plan = diary.station.start(diary.study, "P1");
        assertThat(own.page("/today"))
                .contains(">running<", "/studies/" + diary.study + "/live?code=P1")
                .doesNotContain("Start session");
        diary.jdbc
                .sql("update booking set changed_at = ? where station_id = ?")
                .params(OffsetDateTime.now().minusMinutes(2), diary.station.id())
                .update();
        diary.jdbc
                .sql("update session_pulse set heard_at = ? where session_id = ?")
                .params(OffsetDateTime.now().minusMinutes(1), plan.session())
                .update();
        assertThat(own.page("/today")).contains(">interrupted<", "Resume session");
        diary.finishSession("P1");
        assertThat(own.page("/today")).contains(">done<").doesNotContain("Resume session", "Watch live");
    }

    @Test
    void todayAsksForConsentAndForTheSessionBefore() {
        Diary asking = diary("'consent': {'version': '1', 'text': 'Agree?'}, ");
        accepted(bookNow(asking, "P1"));
        assertThat(new Console(api, asking.experimenter, SharedServer.PASSWORD).page("/today"))
                .contains("Take consent", "/studies/" + asking.study + "/consent?code=P1")
                .doesNotContain("Start session");

        Diary split = diary(THREE_SESSIONS);
        accepted(split.book("P1", "10:00"));
        accepted(split.book("P1", "10:00", "date", DAY.plusDays(2)));
        List<String> both = split.bookingsOf("P1");
        accepted(split.admin.submit(both.get(0) + "/cancel"));
        accepted(split.move(both.get(1), 0, "12:00", "date", LocalDate.now(ZoneId.systemDefault())));
        assertThat(new Console(api, split.experimenter, SharedServer.PASSWORD).page("/today"))
                .contains("Session 1 is not finished yet", "disabled");
    }

    @Test
    void aMissedBookingStaysMissedWhenALaterOneIsKept() {
        Diary diary = diary("");
        accepted(diary.book("P1", "10:00", "date", DAY.minusDays(40), "past", "on"));
        accepted(diary.book("P1", "10:00"));
        assertThat(text(diary.move(diary.bookingsOf("P1").get(0), 0, "15:00").body()))
                .contains("is booked already");
        diary.finishSession("P1");
        assertThat(diary.statesOf("P1")).containsExactly("missed", "done");
    }

    @Test
    void aFinishedBookingHoldsItsStationOnlyUntilItsSessionEnded() {
        Diary diary = diary("");
        LocalDate day = DAY.minusDays(45);
        accepted(diary.book("P1", "10:00", "date", day, "past", "on"));
        diary.finishSession("P1");
        diary.jdbc
                .sql(
                        "update study_session set finished_at = ? where participant_id in (select id from participant where study_id = ?)")
                .params(at(day, "10:20:30").atOffset(ZoneOffset.UTC), diary.study)
                .update();

        refused(diary.book("P2", "10:19", "date", day, "past", "on"), "station", "10:00–10:20");
        Console outsider = new Console(api, diary("").experimenter, SharedServer.PASSWORD);
        assertThat(text(outsider.page("/schedule?week=" + day + "&station=" + diary.station.id())))
                .contains("taken 10:00–10:20");
        accepted(diary.book("P2", "10:20", "date", day, "past", "on"));
    }

    @Test
    void whoDeclinedIsNotShownAsNeverAsked() {
        Diary diary = diary("'consent': {'version': '1', 'text': 'Agree?'}, ");
        accepted(bookNow(diary, "P1"));
        String link = found(
                        "href=\"(/p/consent/[^\"]*)", diary.admin.page("/studies/" + diary.study + "/consent?code=P1"))
                .get(0);
        Console guest = Console.guest(api);
        accepted(guest.submit(
                link,
                "answer",
                "decline",
                "shown",
                found("name=\"shown\" value=\"([^\"]*)", guest.page(link)).get(0)));

        Console own = new Console(api, diary.experimenter, SharedServer.PASSWORD);
        String participant = "/studies/" + diary.study + "/participant";
        for (String page : List.of("/today", participant + "?code=P1", participant + "/stations?code=P1")) {
            assertThat(text(own.page(page)))
                    .as(page)
                    .contains("declined", "Ask again")
                    .doesNotContain("Take consent", "No-show", "Start session");
        }
    }

    @Test
    void theLivePageOfWhoHasLeftPromisesNoSession() {
        Diary diary = diary("");
        String live = "/studies/" + diary.study + "/live";
        diary.finishSession("P1");
        accepted(diary.admin.submit("/studies/" + diary.study + "/erasure", "code", "P1", "confirmation", "P1"));
        for (String page : List.of("?code=P1", "?code=P1&number=1", "/now?code=P1&number=1")) {
            assertThat(diary.admin.page(live + page))
                    .contains("Their data was erased")
                    .doesNotContain("No session has started");
        }
        assertThat(diary.admin
                        .submit(live + "/note", "code", "P1", "number", 1, "text", "x")
                        .body())
                .contains("P1 was erased")
                .doesNotContain("not started");
        api.withdraw(diary.study, "P2");
        assertThat(diary.admin.page(live + "?code=P2")).contains("withdrawn before a session started");
        assertThat(diary.admin.page(live + "?code=P3")).contains("No session has started yet");
    }
}
