package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** A roster row's cells by heading, stored as JSON in the roster's order. One roster's "Age" is the next one's "age". */
public final class RosterCells {
    private RosterCells() {}

    public static String toJson(Map<String, String> cells) {
        return JsonMapper.shared().writeValueAsString(cells);
    }

    public static Map<String, String> fromJson(String json) {
        return JsonMapper.shared().readValue(json, new TypeReference<LinkedHashMap<String, String>>() {});
    }

    public static SortedMap<String, List<String>> byHeading(Collection<Map<String, String>> rows) {
        SortedMap<String, List<String>> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rows.forEach(row -> row.forEach((heading, cell) ->
                columns.computeIfAbsent(heading, unused -> new ArrayList<>()).add(cell)));
        return columns;
    }

    /** Moves a cell, if there is one. Where the other row has another value under that heading, it keeps both. */
    public static void move(String heading, Map<String, String> from, Map<String, String> to) {
        spelling(heading, from)
                .ifPresent(own -> to.merge(
                        spelling(heading, to).orElse(own),
                        from.remove(own),
                        (earlier, moved) -> earlier.isBlank() || earlier.equals(moved)
                                ? moved
                                : moved.isBlank() ? earlier : earlier + "; " + moved));
    }

    static Optional<String> spelling(String heading, Map<String, String> row) {
        return row.keySet().stream().filter(heading::equalsIgnoreCase).findFirst();
    }
}
