package org.stridelab.server.audit;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.Labelled;

/** Which entries are wanted, as the form has it: empty text asks for any. Days are the lab's, and both ends count. */
record Search(String user, String study, String code, String kind, String from, String to) {
    private static final int MAX_CHARACTERS = 80;

    static Search of(Map<String, String> form) {
        UnaryOperator<String> field = name -> form.getOrDefault(name, "").strip();
        return new Search(
                field.apply("user"),
                field.apply("study"),
                field.apply("code"),
                field.apply("kind"),
                field.apply("from"),
                field.apply("to"));
    }

    Search within(String studyId) {
        return new Search(user, studyId, code, kind, from, to);
    }

    /** The fields that are filled in. */
    Map<String, String> fields() {
        Map<String, String> fields =
                new TreeMap<>(Map.of("user", user, "study", study, "code", code, "kind", kind, "from", from, "to", to));
        fields.values().removeIf(String::isEmpty);
        return fields;
    }

    /** For the links that keep the search. */
    String query() {
        return fields().entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** By field. */
    Map<String, String> errors() {
        Map<String, String> errors = new TreeMap<>();
        fields().forEach((name, value) -> {
            if (value.length() > MAX_CHARACTERS || value.chars().anyMatch(Character::isISOControl)) {
                errors.put(name, "Use at most " + MAX_CHARACTERS + " characters, on one line.");
            } else if (name.matches("from|to") && day(value).isEmpty()) {
                errors.put(name, "Give a day such as 2027-03-29.");
            }
        });
        if (!kind.isEmpty() && wantedKind().isEmpty()) {
            errors.put("kind", "Choose one from the list.");
        }
        if (day(from).flatMap(first -> day(to).filter(first::isAfter)).isPresent()) {
            errors.put("to", "This is before the first day.");
        }
        return errors;
    }

    /** Each condition of SQL with its one parameter. */
    Map<String, Object> conditions(ZoneId zone) {
        Map<String, Object> conditions = new LinkedHashMap<>();
        conditions.put("username = ?", user.toLowerCase(Locale.ROOT));
        conditions.put("study_id = ?", study);
        conditions.put("lower(participant) = lower(?)", code);
        conditions.values().removeIf(""::equals);
        wantedKind().ifPresent(wanted -> conditions.put("kind = ?", wanted.name()));
        day(from).ifPresent(first -> conditions.put("happened_at >= ?", startOf(first, zone)));
        day(to).ifPresent(last -> conditions.put("happened_at < ?", startOf(last.plusDays(1), zone)));
        return conditions;
    }

    private Optional<Entry.Kind> wantedKind() {
        return Labelled.find(Entry.Kind.values(), kind);
    }

    private static OffsetDateTime startOf(LocalDate day, ZoneId zone) {
        return day.atStartOfDay(zone).toOffsetDateTime();
    }

    private static Optional<LocalDate> day(String text) {
        try {
            return text.matches("[12]\\d{3}-\\d\\d-\\d\\d") ? Optional.of(LocalDate.parse(text)) : Optional.empty();
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
