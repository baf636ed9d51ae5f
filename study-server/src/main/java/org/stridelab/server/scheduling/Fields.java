package org.stridelab.server.scheduling;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.stridelab.server.web.Reply;

/** A form as it was typed, and what is wrong with it. A field that is wrong reads as a stand-in, never to be used. */
final class Fields {
    static final int SHORTEST_MINUTES = 5;
    static final int LONGEST_MINUTES = 720;
    private static final int FIRST_YEAR = 2000;
    private static final int LAST_YEAR = 2099;

    private final Map<String, String> values;
    private final Map<String, String> errors = new LinkedHashMap<>();
    private boolean objected;

    Fields(Map<String, String> values) {
        this.values = new HashMap<>(values);
    }

    /** Empty unless it is a day within the years that the schedule covers. */
    static Optional<LocalDate> dateIn(String text) {
        try {
            return Optional.of(LocalDate.parse(text))
                    .filter(date -> date.getYear() >= FIRST_YEAR && date.getYear() <= LAST_YEAR);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    public String text(String name) {
        return values.getOrDefault(name, "").strip();
    }

    public boolean has(String name) {
        return !text(name).isEmpty();
    }

    /** What {@code aria-invalid} says: null leaves it out. */
    public @Nullable String invalid(String name) {
        return errors.containsKey(name) ? "true" : null;
    }

    /** What {@code aria-describedby} says of a field without a hint. */
    public @Nullable String errorId(String name) {
        return errors.containsKey(name) ? name + "-error" : null;
    }

    /** What {@code aria-describedby} says of a field with a hint. */
    public String hintIds(String name) {
        return (errors.containsKey(name) ? name + "-error " : "") + name + "-hint";
    }

    /** Fills a field that is empty. */
    Fields suggest(String name, Object value) {
        return has(name) ? this : set(name, value);
    }

    Fields set(String name, Object value) {
        values.put(name, value.toString());
        return this;
    }

    void refuse(String name, String reason) {
        errors.putIfAbsent(name, reason);
    }

    void refuse(Objection objection) {
        objected = true;
        refuse(objection.field(), objection.reason());
    }

    boolean isSound() {
        return errors.isEmpty();
    }

    String required(String name, String request) {
        if (!has(name)) {
            refuse(name, request);
        }
        return text(name);
    }

    UUID station() {
        try {
            return UUID.fromString(text("station"));
        } catch (IllegalArgumentException e) {
            refuse("station", "Choose a station.");
            return new UUID(0, 0);
        }
    }

    String experimenter() {
        return required("experimenter", "Choose an experimenter.");
    }

    int number(String name, int least, int most) {
        int number = text(name).matches("[0-9]{1,9}") ? Integer.parseInt(text(name)) : -1;
        if (number < least || number > most) {
            refuse(name, "Enter a whole number from " + least + " to " + most + ".");
            return least;
        }
        return number;
    }

    Duration length() {
        return Duration.ofMinutes(number("minutes", SHORTEST_MINUTES, LONGEST_MINUTES));
    }

    LocalDate date(String name) {
        return dateIn(text(name)).orElseGet(() -> {
            refuse(name, "Enter a date such as 2027-03-29, in the years " + FIRST_YEAR + " to " + LAST_YEAR + ".");
            return LocalDate.EPOCH;
        });
    }

    LocalTime time(String name) {
        Matcher typed =
                Pattern.compile("([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?").matcher(text(name));
        if (!typed.matches()) {
            refuse(name, "Enter a time of day such as 09:30.");
            return LocalTime.NOON;
        }
        return LocalTime.of(Integer.parseInt(typed.group(1)), Integer.parseInt(typed.group(2)));
    }

    /** Gives a page the fields and their errors. */
    void show(Reply reply) {
        reply.with("form", this).with("errors", errors);
        if (!isSound()) {
            reply.status(objected ? HttpStatus.CONFLICT : HttpStatus.BAD_REQUEST);
        }
    }
}
