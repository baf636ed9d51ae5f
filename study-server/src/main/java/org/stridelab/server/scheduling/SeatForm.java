package org.stridelab.server.scheduling;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fields that booking and moving share: where, with whom, when and for how long. */
final class SeatForm {
    /** One of the two moments that a time means on the night when the clocks go back. */
    record Reading(String offset, String label) {}

    private final Fields fields;
    private final LabTime time;
    private List<Reading> readings = List.of();
    private boolean past;

    SeatForm(Fields fields, LabTime time) {
        this.fields = fields;
        this.time = time;
    }

    /** The form as a booking fills it. */
    static SeatForm of(Booking booking, LabTime time) {
        ZonedDateTime start = booking.span().start().atZone(time.zone());
        SeatForm form = new SeatForm(
                new Fields(Map.of())
                        .set("station", booking.seat().station())
                        .set("experimenter", booking.seat().experimenter())
                        .set("date", start.toLocalDate())
                        .set("time", start.toLocalTime())
                        .set("minutes", booking.span().minutes()),
                time);
        if (form.offsetsAt(start.toLocalDateTime()).size() > 1) {
            form.fields.set("offset", start.getOffset());
        }
        return form;
    }

    Fields fields() {
        return fields;
    }

    /** Empty unless the form has to ask which is meant. */
    public List<Reading> readings() {
        return readings;
    }

    /** Whether the form has to ask if a day in the past is meant. */
    public boolean isPast() {
        return past;
    }

    /** Empty if any field is wrong, also one that was read before. */
    Optional<Seat> read() {
        Seat seat = new Seat(fields.station(), fields.experimenter(), Span.of(start(), fields.length()));
        return fields.isSound() ? Optional.of(seat) : Optional.empty();
    }

    private Instant start() {
        LocalDateTime local = fields.date("date").atTime(fields.time("time"));
        if (fields.invalid("date") != null || fields.invalid("time") != null) {
            return Instant.EPOCH;
        }
        past = local.toLocalDate().isBefore(time.today());
        if (past && !fields.has("past")) {
            fields.refuse("date", "This day is over. Choose another, or confirm that you mean it.");
        }
        List<ZoneOffset> offsets = offsetsAt(local);
        if (offsets.isEmpty()) {
            ZoneOffsetTransition change = time.zone().getRules().getTransition(local);
            fields.refuse(
                    "time",
                    local.toLocalTime() + " does not exist on " + time.shortDay(local.toLocalDate()) + " in "
                            + time.zone() + ": the clocks go from "
                            + change.getDateTimeBefore().toLocalTime() + " to "
                            + change.getDateTimeAfter().toLocalTime() + ".");
            return Instant.EPOCH;
        }
        for (ZoneOffset offset : offsets) {
            if (offsets.size() == 1 || offset.getId().equals(fields.text("offset"))) {
                return local.toInstant(offset);
            }
        }
        fields.refuse(
                "offset",
                local.toLocalTime() + " happens twice on " + time.shortDay(local.toLocalDate())
                        + ", because the clocks go back. Which do you mean?");
        return Instant.EPOCH;
    }

    private List<ZoneOffset> offsetsAt(LocalDateTime local) {
        List<ZoneOffset> offsets = time.zone().getRules().getValidOffsets(local);
        if (offsets.size() > 1) {
            readings = List.of(
                    reading(local, offsets.get(0), "The first, before"),
                    reading(local, offsets.get(1), "The second, after"));
        }
        return offsets;
    }

    private Reading reading(LocalDateTime local, ZoneOffset offset, String which) {
        return new Reading(offset.getId(), which + " the clocks go back: " + time.clock(local.toInstant(offset)));
    }
}
