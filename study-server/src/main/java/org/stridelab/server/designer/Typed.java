package org.stridelab.server.designer;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Table;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Between what somebody types and the values of a study file. What is not understood stays text, for the reader to refuse. */
final class Typed {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d{1,30}\\.?\\d{0,30}|\\.\\d{1,30})");
    /** To some, 1,200 is twelve hundred, and to others a little more than one. */
    static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    private Typed() {}

    static String text(JsonNode value) {
        if (value.isNumber()) {
            return new BigDecimal(value.asString()).stripTrailingZeros().toPlainString();
        }
        return value.isString() || value.isBoolean() ? value.asString().strip() : "";
    }

    static JsonNode words(String typed) {
        return NODES.stringNode(typed);
    }

    static JsonNode number(String typed) {
        String bare = Table.trim(typed);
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

    static String lines(JsonNode list) {
        return list.valueStream().map(Typed::text).collect(Collectors.joining("\n"));
    }

    static ArrayNode list(Stream<String> entries) {
        ArrayNode list = NODES.arrayNode();
        entries.map(Table::trim).filter(entry -> !entry.isEmpty()).forEach(list::add);
        return list;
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

    static String capitalised(String words) {
        return words.isEmpty() ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
