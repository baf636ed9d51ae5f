package org.stridelab.protocols.files;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** Parses JSON into fields that remember their line, forgiving comments and trailing commas. */
final class JsonReader {
    private static final int MAX_DEPTH = 32;
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(100)
                            .maxNameLength(1000)
                            .build())
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .build();

    private JsonReader() {}

    static JsonField parse(String text, Problems problems) {
        if (text.isBlank()) {
            problems.add(0, "", "the file is empty");
            throw problems.toException();
        }
        try (JsonParser parser = MAPPER.createParser(text)) {
            parser.nextToken();
            JsonField root = field(parser, JsonPath.ROOT, problems);
            if (parser.nextToken() != null) {
                problems.add(parser.currentTokenLocation().getLineNr(), "", "there is more text after the closing }");
            }
            return root;
        } catch (StreamConstraintsException e) {
            problems.add(
                    0,
                    "",
                    "the JSON is nested more than " + MAX_DEPTH
                            + " deep, or has a name or number that is far too long");
            throw problems.toException();
        } catch (JacksonException e) {
            TokenStreamLocation at = Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            problems.add(Math.max(0, at.getLineNr()), "column " + at.getColumnNr(), explain(e.getOriginalMessage()));
            throw problems.toException();
        }
    }

    private static JsonField field(JsonParser parser, JsonPath path, Problems problems) {
        int line = parser.currentTokenLocation().getLineNr();
        JsonToken token = parser.currentToken();
        if (token == null) {
            return new JsonField(null, path, line, problems);
        }
        Object value = switch (token) {
            case START_OBJECT -> members(parser, path, problems);
            case START_ARRAY -> items(parser, path, problems);
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> Double.valueOf(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
        return new JsonField(value, path, line, problems);
    }

    private static JsonField.Members members(JsonParser parser, JsonPath path, Problems problems) {
        Map<String, JsonField> members = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            JsonField member = field(parser, path.member(name), problems);
            JsonField earlier = members.put(name, member);
            if (earlier != null) {
                member.reject("is given twice; the first is on line " + earlier.line());
            }
        }
        return new JsonField.Members(members);
    }

    private static JsonField.Items items(JsonParser parser, JsonPath path, Problems problems) {
        List<JsonField> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(field(parser, path.item(items.size()), problems));
        }
        return new JsonField.Items(items);
    }

    /** Jackson's own words, without its advice to programmers. */
    private static String explain(String message) {
        if (message.contains("end-of-input")) {
            return "this is not valid JSON: the file ends before every quote and bracket is closed";
        }
        if (message.matches("(?s).*[\u201C\u201D\u201E\u2018\u2019].*")) {
            return "this is not valid JSON: replace typographic quotes with straight ones (\")";
        }
        return "this is not valid JSON: "
                + message.replaceAll("(?s)( \\(for .*|: enable .*)| \\(code [^()]*\\)", "")
                        .replaceAll("\\p{Cntrl}", "?");
    }
}
