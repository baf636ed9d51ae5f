package org.stridelab.server.designer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.format.Type;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** A trial list's values and its table, as somebody types them or pastes them from a spreadsheet. */
final class CellControls {

    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\\t\\n]");

    private CellControls() {}

    static Control of(Place place, Type.Cells type) {
        return type.isTable() ? table(place) : values(place);
    }

    private static Control values(Place place) {
        return Control.prose(place, place.field().label(), line(place.value()), CellControls::valuesOf)
                .help("Put a comma and a space between them, or each on its own line.");
    }

    private static Control table(Place place) {
        String text = place.value().valueStream().map(CellControls::line).collect(Collectors.joining("\n"));
        return Control.prose(place, place.field().label(), text, CellControls::tableOf)
                .help("Paste it from a spreadsheet, or put commas between the cells.");
    }

    /** Only with a space after it does a comma part values, so 0,5 is one. Elsewhere it would be anybody's guess. */
    private static JsonNode valuesOf(String typed) {
        boolean bare =
                !typed.matches("(?s).*(, |[;\\t\\n]).*") && !Typed.number(typed).isNumber();
        ArrayNode values = Typed.array();
        rows(typed, bare ? "," : ",(?=\\s)|,$|;|\\t")
                .forEach(row -> row.stream()
                        .filter(cell -> !cell.equals(Typed.words("")))
                        .forEach(values::add));
        return values;
    }

    /** The names in the first line show what separates the cells. A single column has nothing that does. */
    private static JsonNode tableOf(String typed) {
        String header = typed.lines().findFirst().orElse("");
        String separator =
                header.contains("\t") ? "\\t" : header.contains(";") ? ";" : header.contains(",") ? "," : "\\t";
        ArrayNode table = Typed.array();
        rows(typed, separator).stream()
                .filter(row -> !row.stream().allMatch(Typed.words("")::equals))
                .forEach(row -> table.addArray().addAll(row));
        return table;
    }

    /** A cell in quotes may hold anything, and is text. */
    private static List<List<JsonNode>> rows(String typed, String separator) {
        Matcher cell = Pattern.compile("(?: *+\"((?:[^\"]++|\"\")*+)\" *+|([^\\n]*?))(?:(" + separator + ")|\\n|\\z)")
                .matcher(typed);
        List<List<JsonNode>> rows = new ArrayList<>();
        List<JsonNode> row = new ArrayList<>();
        while (cell.find() && (cell.start() < typed.length() || !row.isEmpty())) {
            row.add(
                    cell.group(1) == null
                            ? valueOf(TypedText.trim(cell.group(2)))
                            : Typed.words(cell.group(1).replace("\"\"", "\"")));
            if (cell.group(3) == null) {
                rows.add(row);
                row = new ArrayList<>();
            }
        }
        return rows;
    }

    /** A spreadsheet writes its flags in capitals. A number such as 1.125 has no thousands here, where it stands among others. */
    private static JsonNode valueOf(String typed) {
        return typed.matches("(?i)true|false")
                ? Typed.flag(Boolean.valueOf(typed).toString())
                : Typed.number(typed.matches("[+-]?\\d+\\.\\d{3}") ? typed + "0" : typed);
    }

    private static String line(JsonNode values) {
        return values.valueStream().map(CellControls::cell).collect(Collectors.joining(", "));
    }

    private static String cell(JsonNode value) {
        String text = Typed.text(value);
        return value.isString()
                        && (NEEDS_QUOTES.matcher(text).find() || !valueOf(text).isString())
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }
}
