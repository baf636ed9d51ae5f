package org.stridelab.server.scheduling;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.accounts.Viewer;
import org.stridelab.server.stations.StationBoard;
import org.stridelab.server.web.Reply;

/** The week calendar, and the choice of the time zone that it is in. */
@Controller
record WeekPage(Bookings bookings, Slots slots, StationBoard board, LabTime time) {
    record Station(String id, String name, String tint) {}

    private static final int TINTS = 7;

    /** {@code week} is any day in it. Without {@code station}, all are shown. */
    @GetMapping("/schedule")
    String week(
            @RequestParam(defaultValue = "") String week,
            @RequestParam(defaultValue = "") String station,
            Viewer viewer,
            Reply reply) {
        LocalDate day = week.isEmpty()
                ? time.today()
                : Fields.dateIn(week)
                        .orElseThrow(() -> new BadInputException(
                                "week", "must be a date such as 2027-03-29, in the years 2000 to 2099"));
        LocalDate monday = day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
        Span span = Span.ofDays(monday, monday.plusDays(6), time.zone());
        List<Booking> booked = bookings.during(span);
        Map<UUID, Station> stations = stations(booked);
        Predicate<Seat> shown =
                seat -> station.isEmpty() || seat.station().toString().equals(station);
        List<WeekGrid.Entry> entries = new ArrayList<>();
        for (Booking booking : booked) {
            boolean own = viewer.mayRun(booking.study());
            if (shown.test(booking.seat()) && (own || booking.held().isPresent())) {
                Station place =
                        Objects.requireNonNull(stations.get(booking.seat().station()));
                entries.add(
                        own
                                ? entry(booking, place)
                                : new WeekGrid.Entry(
                                        booking.held().orElseThrow(), "taken", "taken", "", place.name(), "", null));
            }
        }
        slots.freeDuring(span).stream()
                .filter(slot -> shown.test(slot.seat()) && viewer.mayRun(slot.study()))
                .forEach(slot -> entries.add(entry(slot)));
        reply.with("monday", monday)
                .with("station", station)
                .with("stations", stations.values())
                .with("isEmpty", entries.isEmpty())
                .with("grid", WeekGrid.of(monday, entries, time.zone(), time.now()));
        return "schedule";
    }

    @GetMapping("/schedule/zone")
    String zone(Reply reply) {
        return showZone(new Fields(Map.of("zone", time.zone().getId())), reply);
    }

    @PostMapping("/schedule/zone")
    String chooseZone(@RequestParam Map<String, String> given, Reply reply) {
        Fields fields = new Fields(given);
        if (!LabTime.zones().contains(fields.text("zone"))) {
            fields.refuse("zone", "Choose a time zone from the list.");
            return showZone(fields, reply);
        }
        time.choose(reply.edit("zone", Map.of("Time zone", fields.text("zone"))));
        reply.notice("The lab's time zone is " + time.zone() + ", where it is now " + time.clock(time.now()) + ".");
        return "redirect:/schedule";
    }

    private static String showZone(Fields fields, Reply reply) {
        fields.show(reply.with("zones", LabTime.zones()));
        return "time-zone";
    }

    /** The paired ones, and those that were revoked but have bookings to be moved. */
    private Map<UUID, Station> stations(List<Booking> booked) {
        Map<UUID, String> names = new LinkedHashMap<>();
        board.all().forEach(line -> names.put(line.id(), line.name()));
        booked.forEach(booking -> names.putIfAbsent(booking.seat().station(), booking.stationName() + " (revoked)"));
        Map<UUID, Station> stations = new LinkedHashMap<>();
        names.forEach((id, name) ->
                stations.put(id, new Station(id.toString(), name, "tint" + stations.size() % TINTS)));
        return stations;
    }

    private static WeekGrid.Entry entry(Booking booking, Station station) {
        List<String> remarks = new ArrayList<>();
        if (booking.cohort() != Cohort.REAL) {
            remarks.add(booking.cohort().label());
        }
        if (booking.state() != Booking.State.BOOKED) {
            remarks.add(booking.state().label());
        }
        if (booking.session() > 1) {
            remarks.add("session " + booking.session());
        }
        return new WeekGrid.Entry(
                booking.held().orElse(booking.span()),
                station.tint() + " is-" + booking.state().label(),
                booking.code(),
                String.join(", ", remarks),
                station.name(),
                booking.studyTitle() + " · " + booking.seat().experimenter(),
                booking.path());
    }

    private WeekGrid.Entry entry(Slots.Slot slot) {
        Seat seat = slot.seat();
        LocalDateTime start = LocalDateTime.ofInstant(seat.span().start(), time.zone());
        String form = "/schedule/book?study=" + slot.study() + "&station=" + seat.station() + "&experimenter="
                + URLEncoder.encode(seat.experimenter(), StandardCharsets.UTF_8) + "&date=" + start.toLocalDate()
                + "&time=" + start.toLocalTime() + "&minutes=" + seat.span().minutes();
        return new WeekGrid.Entry(
                seat.span(), "open", "open", "", slot.stationName(), slot.study() + " · " + seat.experimenter(), form);
    }
}
