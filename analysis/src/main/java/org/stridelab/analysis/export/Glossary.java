package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.stridelab.protocols.files.Bundled;
import org.stridelab.protocols.files.JsonField;

/** What Stridelab's own columns mean. A key is a pattern for a column's name, or a table's name, a dot and a column's. */
public final class Glossary {
    private static final Map<String, String> MEANINGS = read();
    private static final List<Map.Entry<Pattern, String>> PATTERNS = MEANINGS.entrySet().stream()
            .filter(entry -> !entry.getKey().matches("[a-z]+\\.[a-z_]+"))
            .map(entry -> Map.entry(Pattern.compile(entry.getKey()), entry.getValue()))
            .toList();

    /** A column that is in none of these is a number. */
    private static final Map<Column.Type, Pattern> TYPES = Map.of(
            Column.Type.INTEGER,
            Pattern.compile(
                    "(consent_)?protocol_version|key_version|session|position|block|item_position|trial|attempt|order_row|step|corrections|stage"
                            + "|frames|repetition|simulation_version|tick|n|replaced|staircase_trial"),
            Column.Type.BOOLEAN,
            Pattern.compile("practice|counted|finished|stopped_trial|staircase_reversal|.*_tracked|button_.*"),
            Column.Type.TIME,
            Pattern.compile(".*_at|at_utc"),
            Column.Type.TEXT,
            Pattern.compile("study|cohort|participant|condition|status|input_source|order_sequence|withdrawal_reason"
                    + "|consent_version|replaces|timing|instrument|item|answer|score|about|kind|author|text|course"
                    + "|attempt_id|station|runtime|headset|equipment|type|detail|scope|cause|stop_cause|reason|reached"
                    + "|replay|flags|staircase|part|task|table|name|unit|description|values"));

    private Glossary() {}

    public static Optional<String> meaning(String table, String column) {
        return Optional.ofNullable(MEANINGS.get(table + "." + column))
                .or(() -> PATTERNS.stream()
                        .filter(entry -> entry.getKey().matcher(column).matches())
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    static Column.Type type(String column) {
        return TYPES.entrySet().stream()
                .filter(entry -> entry.getValue().matcher(column).matches())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Column.Type.NUMBER);
    }

    private static Map<String, String> read() {
        Map<String, String> meanings = new LinkedHashMap<>();
        JsonField.parse("glossary.json", Bundled.bytes(Glossary.class, "glossary.json"), 1 << 20)
                .members()
                .forEach((key, field) -> meanings.put(key, field.text(500)));
        return meanings;
    }
}
