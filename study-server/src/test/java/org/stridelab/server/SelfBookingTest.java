package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stridelab.server.Diary.DAY;
import static org.stridelab.server.Diary.accepted;
import static org.stridelab.server.Diary.at;
import static org.stridelab.server.Diary.found;
import static org.stridelab.server.Diary.refused;
import static org.stridelab.server.Diary.text;

import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedServer.class)
class SelfBookingTest {
    private final Api api;
    private final StudyServer server;
    private final Console guest;

    SelfBookingTest(Api api, StudyServer server) {
        this.api = api;
        this.server = server;
        guest = Console.guest(api);
    }

    private List<Instant> offered(String link) {
        return found("name=\"start\" value=\"([^\"]*)\"", guest.page(link)).stream()
                .map(Instant::parse)
                .toList();
    }

    private String ownBooking(String link) {
        return found("\\?change=([^\"]*)\"", guest.page(link)).get(0);
    }

    @Test
    void aParticipantBooksChangesAndCancels() throws Exception {
        Diary diary = new Diary(api, server, "");
        String link = diary.linkOf("P1");
        assertThat(guest.page(link)).contains("No time is free");
        assertThat(diary.openSlots().body()).contains("Opened 3 slots");
        accepted(
                diary.admin.submit("/studies/" + diary.study + "/slots/terms", "directions", "Room <3>", "noticeH", 0));
        accepted(diary.book("P2", "09:30", "minutes", 20));
        assertThat(offered(link)).containsExactly(at(DAY, "10:00"), at(DAY, "11:00"));

        for (int press = 0; press < 2; press++) {
            HttpResponse<String> booked = guest.submit(link, "session", 1, "start", at(DAY, "10:00"));
            assertThat(booked.body())
                    .contains("You are booked", "10:00–11:00", "Room &lt;3&gt;")
                    .doesNotContain("P2", diary.experimenter);
            assertThat(booked.headers().allValues("Set-Cookie")).isEmpty();
        }
        assertThat(guest.submit(link, "session", 1, "start", at(DAY, "11:00")).body())
                .contains("out of date");
        assertThat(diary.statesOf("P1")).containsExactly("booked");

        String booking = ownBooking(link);
        assertThat(offered(link + "?change=" + booking)).containsExactly(at(DAY, "11:00"));
        accepted(guest.submit(link, "session", 1, "change", booking, "start", at(DAY, "11:00")));
        assertThat(Diary.events(guest.page(link + "/" + booking + ".ics")).get(0))
                .containsEntry("SEQUENCE", "1")
                .containsEntry("DESCRIPTION", "Room <3>\n\nYour participant code: P1");

        String stranger = diary.linkOf("P3");
        assertThat(guest.get(stranger + "/" + booking + ".ics").statusCode()).isEqualTo(404);
        assertThat(guest.submit(stranger + "/cancel", "booking", booking).statusCode())
                .isEqualTo(404);
        assertThat(guest.submit(stranger, "session", 1, "change", booking, "start", at(DAY, "10:00"))
                        .statusCode())
                .isEqualTo(409);
        assertThat(guest.submit(stranger, "session", 1, "start", "\0").statusCode())
                .isEqualTo(409);
        assertThat(offered(stranger)).containsExactly(at(DAY, "10:00"));

        assertThat(guest.submit(link + "/cancel", "booking", booking).body()).contains("is cancelled");
        assertThat(offered(stranger)).hasSize(2);

        diary.admin.submit("/studies/" + diary.study + "/participant/booking-link", "code", "P1");
        assertThat(guest.get(link).statusCode()).isEqualTo(404);
        assertThat(offered(diary.linkOf("P1"))).hasSize(2);
        api.withdraw(diary.study, "P3");
        assertThat(guest.page(stranger)).contains("nothing to book").doesNotContain("withdrawn", "felt sick");
    }

    @Test
    void ofThoseWhoRaceForATimeAsManyGetItAsItHasSeats() {
        Diary diary = new Diary(api, server, "");
        accepted(diary.openSlots());
        accepted(diary.openSlots(
                "station", new MadeUpStation(api).pair().id(), "experimenter", diary.newExperimenter()));
        List<String> links =
                IntStream.rangeClosed(1, 6).mapToObj(i -> diary.linkOf("P" + i)).toList();
        assertThat(offered(links.get(0))).hasSize(3);
        List<HttpResponse<String>> replies =
                Api.atOnce(6, i -> guest.submit(links.get(i), "session", 1, "start", at(DAY, "09:00")));
        assertThat(replies)
                .filteredOn(reply -> reply.body().contains("You are booked"))
                .hasSize(2);
        assertThat(replies)
                .filteredOn(reply -> reply.body().contains("Sorry, that time is no longer free"))
                .hasSize(4);
    }

    @Test
    void onlySlotsThatFitAreOffered() {
        Diary diary = new Diary(api, server, "'sessions': {'count': 2, 'leastGapH': 30, 'conditions': 'repeat'}, ");
        String slots = "/studies/" + diary.study + "/slots";
        String link = diary.linkOf("P1");
        accepted(diary.openSlots("last", DAY.plusDays(2), "to", "10:00"));
        accepted(diary.openSlots("first", DAY.plusDays(3), "last", DAY.plusDays(3), "to", "10:00", "session", 2));
        assertThat(offered(link)).hasSize(3);
        accepted(guest.submit(link, "session", 1, "start", at(DAY, "09:00")));
        assertThat(offered(link)).containsExactly(at(DAY.plusDays(2), "09:00"), at(DAY.plusDays(3), "09:00"));
        assertThat(guest.submit(link, "session", 2, "start", at(DAY.plusDays(1), "09:00"))
                        .statusCode())
                .isEqualTo(409);

        assertThat(diary.admin
                        .submit(slots + "/close", "which", DAY.plusDays(2))
                        .body())
                .contains("Closed 1 slot.");
        assertThat(offered(link)).hasSize(1);
        diary.jdbc
                .sql("update account set disabled = true where username = ?")
                .param(diary.experimenter)
                .update();
        assertThat(offered(link)).isEmpty();

        accepted(diary.openSlots(
                "first", DAY.minusDays(28), "last", DAY.minusDays(28), "experimenter", diary.newExperimenter()));
        String second = diary.linkOf("P2");
        assertThat(offered(second)).hasSize(3);
        accepted(diary.admin.submit(slots + "/terms", "directions", "", "noticeH", 100));
        assertThat(offered(second)).isEmpty();
    }

    @Test
    void aSeriesIsCheckedAndNeverDoubled() {
        Diary diary = new Diary(api, server, "");
        refused(diary.openSlots("last", DAY.minusDays(1)), "last", "must be the first day");
        refused(diary.openSlots("first", "2020-01-01", "last", "2020-01-02"), "last", "in the past");
        refused(diary.openSlots("last", DAY.plusDays(300), "minutes", 5), "last", "at most 2000");
        refused(diary.openSlots("to", "09:30"), "to", "No slot of 60 minutes fits");
        refused(diary.openSlots(DAY.getDayOfWeek().name(), ""), "days", "Tick a day");
        refused(diary.openSlots("gap", "-1"), "gap", "from 0 to 720");
        refused(
                diary.admin.submit("/studies/" + diary.study + "/slots/terms", "directions", "a\0b", "noticeH", 1),
                "directions",
                "plain text");
        assertThat(text(diary.openSlots("gap", 15).body())).contains("Opened 2 slots", "09:00–10:00", "10:15–11:15");
        refused(diary.openSlots("gap", 15), "from", "at all these times");
        assertThat(diary.openSlots("to", "13:00").body()).contains("Opened 1 slot.", "were there: 3");
    }

    @Test
    void theMailMergeHasEachLinkOfThoseWhoCanBook() {
        Diary diary = new Diary(api, server, "");
        api.enrol(diary.study, "real", "=1+1").expect(201);
        api.enrol(diary.study, "pilot", "PILOT1").expect(201);
        api.withdraw(diary.study, "P2");
        String link = diary.linkOf("P1");
        String csv = diary.admin.page("/studies/" + diary.study + "/booking-links.csv");
        List<Map<String, String>> rows = Api.rows(csv.substring(1).getBytes(StandardCharsets.UTF_8));
        assertThat(Api.columns(rows, "code")).containsExactly("P1", "P3", "P4", "P5", "P6", "'=1+1");
        assertThat(Api.columns(rows, "link")).startsWith(api.address() + link, api.address() + diary.linkOf("P3"));
    }

    @Test
    void aFeedFollowsItsOwnersBookingsAndRights() throws Exception {
        String title = "a;b, c\\d " + "眩😀".repeat(30);
        Diary diary = new Diary(api, server, "'title': '" + title.replace("\\", "\\\\") + "', ");
        Console own = new Console(api, diary.experimenter, SharedServer.PASSWORD);
        String pattern = "href=\"(/p/calendar/[^\"]*)\"";
        String old = found(pattern, own.submit("/schedule/feed").body()).get(0);
        assertThat(Diary.events(guest.page(old))).isEmpty();
        assertThat(guest.page(old)).contains("DTSTART:19700101T000000\r\n", "TZOFFSETTO:+0000\r\n");
        String feed = found(pattern, own.submit("/schedule/feed").body()).get(0);
        assertThat(guest.get(old).statusCode()).isEqualTo(404);

        accepted(diary.book("P1", "10:00"));
        accepted(diary.book("P2", "15:00", "experimenter", diary.newExperimenter()));
        String file = guest.page(feed);
        assertThat(file.split("\r\n")).allMatch(line -> line.getBytes(StandardCharsets.UTF_8).length <= 75);
        assertThat(Diary.events(file)).hasSize(1);
        Map<String, String> first = Diary.events(file).get(0);
        assertThat(first)
                .containsEntry("SUMMARY", "P1: " + title)
                .containsEntry("SEQUENCE", "0")
                .containsEntry("STATUS", "CONFIRMED");

        String booking = diary.bookingsOf("P1").get(0);
        accepted(diary.move(booking, 0, "11:00"));
        assertThat(Diary.events(guest.page(feed)).get(0))
                .containsEntry("UID", first.get("UID"))
                .containsEntry("SEQUENCE", "1")
                .containsEntry("DTSTART", first.get("DTEND"));
        accepted(own.submit(booking + "/cancel"));
        assertThat(Diary.events(guest.page(feed)).get(0))
                .containsEntry("UID", first.get("UID"))
                .containsEntry("SEQUENCE", "2")
                .containsEntry("STATUS", "CANCELLED");

        diary.jdbc
                .sql("delete from study_member where username = ?")
                .param(diary.experimenter)
                .update();
        assertThat(Diary.events(guest.page(feed))).isEmpty();
        diary.jdbc
                .sql("update account set disabled = true where username = ?")
                .param(diary.experimenter)
                .update();
        assertThat(guest.get(feed).statusCode()).isEqualTo(404);
    }

    @Test
    void directionsCannotAddToACalendarFile() throws Exception {
        Diary diary = new Diary(api, server, "");
        accepted(diary.admin.submit(
                "/studies/" + diary.study + "/slots/terms",
                "directions",
                "x\rEND:VEVENT\r\nBEGIN:VEVENT\u0007\\n!",
                "noticeH",
                0));
        accepted(diary.book("P1", "10:00"));
        String link = diary.linkOf("P1");
        String file = guest.page(link + "/" + ownBooking(link) + ".ics");
        assertThat(Diary.events(file)).hasSize(1);
        assertThat(file.replace("\r\n ", "")).contains("DESCRIPTION:x\\nEND:VEVENT\\nBEGIN:VEVENT \\\\n!\\n");
    }

    @Test
    void thePageSaysHowThingsStandWheneverItIsLoaded() {
        Diary diary = new Diary(api, server, "");
        accepted(diary.openSlots());
        HttpResponse<String> booked = guest.submit(diary.linkOf("P1"), "session", 1, "start", at(DAY, "10:00"));
        String address = booked.uri().toString();
        assertThat(booked.body()).contains("You are booked").doesNotContain("was changed");
        String booking = diary.bookingsOf("P1").get(0);

        accepted(diary.move(booking, 0, "14:00"));
        assertThat(guest.page(address)).contains("You are booked", "14:00–15:00", "This booking was changed on");
        accepted(diary.admin.submit(booking + "/cancel"));
        assertThat(guest.page(address + "?done=booked"))
                .contains("14:00–15:00 is cancelled")
                .doesNotContain("You are booked");
        accepted(diary.book("P1", "16:00"));
        assertThat(guest.page(address)).contains("You are booked").doesNotContain("is cancelled");
        api.withdraw(diary.study, "P1");
        assertThat(guest.page(address)).contains("16:00–17:00 is cancelled").doesNotContain("You are booked");
    }

    @Test
    void aSlotIsFreeAgainOnceTheSessionThatWasBookedInItIsOver() {
        Diary diary = new Diary(api, server, "");
        accepted(diary.openSlots());
        accepted(diary.book("P1", "10:00"));
        String link = diary.linkOf("P2");
        assertThat(offered(link)).doesNotContain(at(DAY, "10:00"));
        diary.finishSession("P1");
        assertThat(offered(link)).contains(at(DAY, "10:00"));
        assertThat(guest.submit(link, "session", 1, "start", at(DAY, "10:00")).body())
                .contains("You are booked");
    }
}
