package org.stridelab.launcher;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.server.Api;
import org.stridelab.server.Console;
import org.stridelab.server.MadeUpStation;
import org.stridelab.server.ServerOptions;
import org.stridelab.server.SharedServer;
import org.stridelab.server.StudyServer;

/** The schedule in a real browser, on a server of its own so that its pages start empty. */
class SchedulePagesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private final LocalDate monday = LocalDate.now(BERLIN).plusDays(2).with(TemporalAdjusters.next(DayOfWeek.MONDAY));
    private final List<MadeUpStation> stations = new ArrayList<>();
    private Tab tab;
    private Page page;
    private String study;

    @Test
    void aLabFillsItsWeekAndAParticipantBooksOnATablet(@TempDir Path data) throws IOException {
        try (StudyServer server = StudyServer.start(new ServerOptions(data)
                .listenOn("127.0.0.1", 0)
                .adminPassword(SharedServer.PASSWORD, false)
                .token(Api.TOKEN))) {
            Api api = new Api(server.address());
            try (Tab admin = Tab.ofAdmin(api);
                    Tab guest = Tab.tablet(api)) {
                tab = admin;
                page = tab.page;
                setUp(api);
                bookByHand();
                openSlots();
                bookByLink(guest);
                runToday();
                aNoticeGoesWhenTheStateHasMovedOn(api);
            }
        }
    }

    private void setUp(Api api) {
        tab.open("/today");
        tab.inspect("today-empty");
        tab.follow("Schedule");
        tab.inspect("schedule-no-station");
        tab.follow("Choose the time zone");
        page.getByLabel("Time zone").selectOption(BERLIN.getId());
        tab.inspect("time-zone");
        stations.add(new MadeUpStation(api).pair());
        stations.add(new MadeUpStation(api).pair());
        api.createStudy(Api.conditions(2));
        study = api.createStudy("'title': 'Walking in place', " + Api.conditions(3));
        api.enrol(study, "real", "P01", "P02", "P03", "P04", "P05", "P06").expect(201);
        api.enrol(study, "pilot", "PILOT01").expect(201);
        tab.press("Save time zone");
        assertThat(page.locator("main")).containsText("Nothing is booked this week");
        tab.inspect("schedule-empty");
    }

    private void bookByHand() {
        page.getByLabel("A day in the week to show").fill(monday.toString());
        tab.press("Go");
        page.locator(".free a[href*='" + monday + "&time=10:00']").click();
        assertThat(page.getByLabel("Start time")).hasValue("10:00");
        tab.inspect("book-empty");
        book("P01", 0, monday, "10:00");
        tab.follow("Book a session");
        book("P02", 0, monday, "10:30");
        assertThat(tab.alert()).containsText("is taken");
        assertThat(page.getByLabel("Station")).isFocused();
        tab.inspect("book-refused");

        int year = monday.getYear() + 1;
        page.getByLabel("Date")
                .fill(LocalDate.of(year, 10, 1)
                        .with(TemporalAdjusters.lastInMonth(DayOfWeek.SUNDAY))
                        .toString());
        page.getByLabel("Start time").fill("02:30");
        tab.press("Book");
        tab.inspect("book-which");
        page.getByLabel("The second, after").check();
        tab.press("Book");
        tab.follow("P02");
        assertThat(page.locator(".pairs")).containsText("02:30 CET");
        tab.inspect("booking");
        page.getByLabel("Date").fill(monday.plusDays(1).toString());
        page.getByLabel("Start time").fill("11:30");
        tab.press("Move booking");

        // An entry stands where the grid's hours say.
        BoundingBox hour = page.locator(".free a[href*='" + monday.plusDays(1) + "&time=11:00']")
                .boundingBox();
        BoundingBox entry = page.locator(".entry:has-text('P02')").boundingBox();
        Assertions.assertThat(entry.y).isCloseTo(hour.y + hour.height / 2, Assertions.within(2.0));
        Assertions.assertThat(entry.height).isCloseTo(hour.height, Assertions.within(2.0));
        Assertions.assertThat(entry.x).isCloseTo(hour.x, Assertions.within(4.0));
    }

    private void openSlots() {
        tab.follow("Open slots");
        tab.inspect("slot-studies");
        tab.follow("Walking in place");
        tab.inspect("slots-empty");
        page.getByLabel("Directions").fill("Room 2.14, Building C.\nQuestions: lab@example.org");
        tab.press("Save booking page");
        page.getByLabel("Station").selectOption(stations.get(1).id().toString());
        page.getByLabel("First day").fill(monday.plusDays(1).toString());
        page.getByLabel("Last day").fill(monday.toString());
        page.getByLabel("Length in minutes").fill("60");
        tab.press("Open slots");
        assertThat(page.getByLabel("Last day")).isFocused();
        tab.inspect("slots-refused");
        page.getByLabel("Last day").fill(monday.plusDays(3).toString());
        tab.press("Open slots");
        assertThat(page.locator("#slots li.is-free")).hasCount(17);
        tab.inspect("slots");
    }

    private void bookByLink(Tab guest) {
        tab.open("/studies/" + study + "/participant?code=P03");
        page.getByText("Their private link").click();
        tab.inspect("participant-bookings");
        guest.open(page.locator("a[href^='/p/book/']").getAttribute("href"));
        guest.inspect("self-booking");
        guest.page.locator(".times button").first().click();
        assertThat(guest.page.locator(".appointment")).containsText("09:00–10:00");
        guest.follow("Change the time");
        guest.page.locator(".times button").last().click();
        guest.page.getByText("I cannot come").click();
        guest.inspect("self-booked");

        tab.open("/schedule?week=" + monday);
        page.locator(".entry.open").nth(6).click();
        page.getByLabel("Participant").selectOption("PILOT01");
        tab.press("Book");
        assertThat(page.locator(".entry:not(.open)")).hasCount(4);
        tab.inspect("schedule");
        page.setViewportSize(768, 1024);
        tab.inspect("schedule-tablet");

        guest.press("Cancel my booking");
        assertThat(guest.page.locator(".appointment")).hasCount(0);
        guest.inspect("self-cancelled");
        guest.open("/p/book/old");
        guest.inspect("self-booking-dead");
        tab.follow("Calendar feed");
        tab.press("Create feed");
        tab.inspect("calendar-feed");
    }

    private void runToday() {
        tab.open("/schedule/book");
        book("P04", 0, LocalDate.now(BERLIN), "00:00");
        tab.open("/schedule/book");
        book("P05", 1, LocalDate.now(BERLIN), "22:00");
        tab.follow("Today");
        stations.get(1).report(Map.of());
        Locator start = page.locator(".agenda li:has-text('P05') button:has-text('Start session')");
        assertThat(start).isEnabled();
        tab.inspect("today");
        stations.get(1).report(Map.of());
        start.click();
        tab.open("/today");
        assertThat(page.locator(".agenda li:has-text('P05')")).containsText("Watch live");
    }

    private void aNoticeGoesWhenTheStateHasMovedOn(Api api) {
        page.clock().install();
        tab.open("/today");
        page.locator(".agenda li:has-text('P04') button:has-text('No-show')").click();
        assertThat(page.locator("#notice")).containsText("no-show");
        Console colleague = new Console(api);
        colleague.submit(
                page.locator(".agenda li:has-text('P04') a:has-text('Details')").getAttribute("href") + "/restore");
        page.clock().fastForward(10_000);
        assertThat(page.locator("#notice")).hasCount(0);
    }

    private void book(String code, int station, LocalDate day, String time) {
        page.getByLabel("Study").selectOption(study);
        page.getByLabel("Participant").selectOption(code);
        page.getByLabel("Length in minutes").fill("60");
        page.getByLabel("Station").selectOption(stations.get(station).id().toString());
        page.getByLabel("Date").fill(day.toString());
        page.getByLabel("Start time").fill(time);
        tab.press("Book");
    }
}
