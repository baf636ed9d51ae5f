package org.stridelab.server.designer;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.format.Field;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Between what somebody types and the values of a study file. What is not understood stays text, for the reader to refuse. */
final class Typed {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})([eE][+-]?\\d\\d?)?");
    /** To some, 1,200 is twelve hundred and 1.200 a little more than one. To others it is the other way round. */
    static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private Typed() {}

    static String text(JsonNode value) {
        if (value.isNumber()) {
            String digits =
                    new BigDecimal(value.asString()).stripTrailingZeros().toPlainString();
            return AMBIGUOUS.matcher(digits).matches() ? digits + "0" : digits;
        }
        return value.isString() || value.isBoolean() ? value.asString().strip() : "";
    }

    static JsonNode words(String typed) {
        return NODES.stringNode(typed);
    }

    static JsonNode number(String typed) {
        String bare = TypedText.trim(typed);
        String plain = bare.replace('\u2212', '-').replace(',', '.');
        if (!NUMBER.matcher(plain).matches() || AMBIGUOUS.matcher(bare).matches()) {
            return words(typed);
        }
        BigDecimal number = new BigDecimal(plain).stripTrailingZeros();
        return number.scale() <= 0 ? NODES.numberNode(number.toBigInteger()) : NODES.numberNode(number.doubleValue());
    }

    static JsonNode flag(String typed) {
        return typed.matches("true|false") ? NODES.booleanNode(typed.equals("true")) : words(typed);
    }

    static String joined(JsonNode list, String separator) {
        return String.join(separator, texts(list));
    }

    /** What holds while a field is left out, as it would be typed; empty if nothing does. */
    static String fallbackOf(Field<?> field) {
        JsonNode value = JsonMapper.shared().valueToTree(Objects.<Object>requireNonNullElse(field.fallback(), ""));
        return value.isArray() ? joined(value, "\n") : text(value);
    }

    static ObjectNode object() {
        return NODES.objectNode();
    }

    static ArrayNode array() {
        return NODES.arrayNode();
    }

    static List<String> texts(JsonNode list) {
        return list.valueStream().map(Typed::text).toList();
    }

    /** With its blank entries. */
    static ArrayNode exactList(List<String> entries) {
        ArrayNode list = array();
        entries.forEach(list::add);
        return list;
    }

    static ArrayNode list(Stream<String> entries) {
        return exactList(
                entries.map(TypedText::trim).filter(entry -> !entry.isEmpty()).toList());
    }

    /** Lower-case letters and digits, with the joint wherever the words had anything else. */
    static String slug(String words, String joint, int longest) {
        String plain = Normalizer.normalize(words.toLowerCase(Locale.ROOT).replace("ß", "ss"), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        return plain.substring(0, Math.min(plain.length(), longest)).strip().replace(" ", joint);
    }

    /** The name, or if that is taken the first free one with a number after it. */
    static String unused(String name, String joint, Predicate<String> taken) {
        String free = name;
        for (int number = 2; taken.test(free); number++) {
            free = name + joint + number;
        }
        return free;
    }

    /** The same among the names of a list's entries. */
    static String unused(String name, String joint, Place list) {
        return unused(
                name, joint, tried -> list.entries().stream().map(Place::name).anyMatch(tried::equalsIgnoreCase));
    }
}
