package org.stridelab.server.participants;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** A roster row's cells by heading, stored as JSON in the roster's order. */
final class Columns {
    private Columns() {}

    static String toJson(Map<String, String> cells) {
        return JsonMapper.shared().writeValueAsString(cells);
    }

    static Map<String, String> fromJson(String json) {
        return JsonMapper.shared().readValue(json, new TypeReference<LinkedHashMap<String, String>>() {});
    }
}
