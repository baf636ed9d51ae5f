package org.stridelab.server.scheduling;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import net.fortuna.ical4j.model.Calendar;
import net.fortuna.ical4j.model.component.Standard;
import net.fortuna.ical4j.model.component.VEvent;
import net.fortuna.ical4j.model.component.VTimeZone;
import net.fortuna.ical4j.model.property.Description;
import net.fortuna.ical4j.model.property.DtEnd;
import net.fortuna.ical4j.model.property.DtStamp;
import net.fortuna.ical4j.model.property.DtStart;
import net.fortuna.ical4j.model.property.Location;
import net.fortuna.ical4j.model.property.ProdId;
import net.fortuna.ical4j.model.property.Sequence;
import net.fortuna.ical4j.model.property.Status;
import net.fortuna.ical4j.model.property.Summary;
import net.fortuna.ical4j.model.property.TzId;
import net.fortuna.ical4j.model.property.TzOffsetFrom;
import net.fortuna.ical4j.model.property.TzOffsetTo;
import net.fortuna.ical4j.model.property.Uid;
import net.fortuna.ical4j.model.property.XProperty;
import net.fortuna.ical4j.model.property.immutable.ImmutableVersion;
import org.stridelab.protocols.session.Cohort;

/** Bookings as iCalendar (RFC 5545). Times are in UTC, so no time zone has to be described or looked up. */
final class CalendarFile {
    static final String TYPE = "text/calendar;charset=UTF-8";
    private static final int LONGEST_LINE_BYTES = 75;

    private CalendarFile() {}

    /** Names the study, and neither the station nor anybody's account. */
    static byte[] forParticipant(Booking booking, String directions) {
        String description = (directions + "\n\nYour participant code: " + booking.code()).strip();
        return file(event(booking, "", description));
    }

    static byte[] forStaff(Booking booking) {
        return file(staffEvent(booking));
    }

    static byte[] feed(String experimenter, List<Booking> bookings) {
        Calendar calendar = calendar();
        calendar.add(new XProperty("X-WR-CALNAME", plain("Stridelab: " + experimenter)));
        calendar.add(new XProperty("X-PUBLISHED-TTL", "PT15M"));
        bookings.forEach(booking -> calendar.add(staffEvent(booking)));
        if (bookings.isEmpty()) {
            calendar.add(utc());
        }
        return bytes(calendar);
    }

    private static byte[] file(VEvent event) {
        Calendar calendar = calendar();
        calendar.add(event);
        return bytes(calendar);
    }

    private static Calendar calendar() {
        Calendar calendar = new Calendar();
        calendar.add(new ProdId("-//Stridelab//Schedule//EN"));
        calendar.add(ImmutableVersion.VERSION_2_0);
        return calendar;
    }

    /** A calendar must have a component (RFC 5545, 3.6), and this one shows as nothing. */
    private static VTimeZone utc() {
        Standard always = new Standard();
        always.add(new DtStart<>(LocalDate.EPOCH.atStartOfDay()));
        always.add(new TzOffsetFrom(ZoneOffset.UTC));
        always.add(new TzOffsetTo(ZoneOffset.UTC));
        VTimeZone zone = new VTimeZone();
        zone.add(new TzId("UTC"));
        zone.add(always);
        return zone;
    }

    private static VEvent staffEvent(Booking booking) {
        String who = booking.code()
                + (booking.cohort() == Cohort.REAL
                        ? ""
                        : " (" + booking.cohort().label() + ")");
        String description = "Study: " + booking.study() + "\nExperimenter: "
                + booking.seat().experimenter();
        VEvent event = event(booking, who + ": ", description);
        event.add(new Location(plain(booking.stationName())));
        return event;
    }

    private static VEvent event(Booking booking, String lead, String description) {
        String summary = lead + booking.studyTitle() + (booking.session() == 1 ? "" : ", session " + booking.session());
        VEvent event = new VEvent(false);
        event.add(new Uid(booking.id() + "@stridelab"));
        event.add(new DtStamp(booking.changedAt()));
        event.add(new Sequence(booking.revision()));
        event.add(new DtStart<>(booking.span().start()));
        event.add(new DtEnd<>(booking.span().end()));
        // Some calendar programs show a cancelled event like any other, so the title says it too.
        event.add(new Summary(
                plain(booking.stands() ? summary : "[" + booking.state().label() + "] " + summary)));
        event.add(new Description(plain(description)));
        event.add(new Status(booking.stands() ? Status.VALUE_CONFIRMED : Status.VALUE_CANCELLED));
        return event;
    }

    /** Without the control characters that the format has no escape for. */
    private static String plain(String text) {
        return text.replaceAll("\\R", "\n").replaceAll("[\\p{Cntrl}&&[^\n]]", " ");
    }

    /** ical4j would fold lines by their UTF-16 units, which makes them too long and can cut an emoji in two. */
    private static byte[] bytes(Calendar calendar) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int used = 0;
        for (int point : calendar.toString().codePoints().toArray()) {
            byte[] character = Character.toString(point).getBytes(StandardCharsets.UTF_8);
            if (point == '\r' || point == '\n') {
                used = 0;
            } else if (used + character.length > LONGEST_LINE_BYTES) {
                out.writeBytes("\r\n ".getBytes(StandardCharsets.UTF_8));
                used = 1 + character.length;
            } else {
                used += character.length;
            }
            out.writeBytes(character);
        }
        return out.toByteArray();
    }
}
