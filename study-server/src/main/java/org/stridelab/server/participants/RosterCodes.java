package org.stridelab.server.participants;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** Finds a roster's codes, and notices those that a spreadsheet has taken for something else. */
final class RosterCodes {
    /** In order of preference. */
    static final List<String> HEADINGS = List.of(
            "code",
            "participant code",
            "participant",
            "participant id",
            "participant no",
            "participant number",
            "ppid",
            "pid",
            "subject code",
            "subject id",
            "subject",
            "subject no",
            "subject number",
            "id");

    private static final List<String> PLAIN_HEADINGS =
            HEADINGS.stream().map(Table::plainHeading).toList();
    private static final String MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])";
    private static final Pattern DATE = Pattern.compile("(?iu)\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:.*)?"
            + "|\\d\\d?/\\d\\d?/(\\d\\d){1,2}|\\d\\d?\\.\\d\\d?\\.\\d{4}"
            + "|\\d\\d?(-|\\. )" + MONTH + "(-(\\d\\d){1,2})?|" + MONTH + "[- ]\\d\\d");
    private static final Pattern SCIENTIFIC = Pattern.compile("(?i)\\d([.,]\\d+)?E\\+\\d+|\\d[.,]\\d+E-\\d+");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|NV|[A-Z/0]+[!?]|#+)");
    private static final Pattern GUARDED = Pattern.compile("=\"([^\"]*)\"");

    private static final Pattern CODE_WORD = Pattern.compile(
            "(?iu)(?<!\\p{L})(id|vpn?)(?!\\p{L})|(?-i:\\p{Ll}I[Dd])\\b|userid|code|c[oó]digo|kenn(ung|wort|ziffer)|versuchsperson|pseudonym|participant|proband|teilnehmer|token");
    /** Letters and digits that are no word with a number, such as Quest2. */
    private static final Pattern TYPED_CODE =
            Pattern.compile("(?=.*\\d)(?=.*\\p{L})(?!.*(\\p{Lu}\\p{Ll}{3}|\\p{Ll}{5}))[\\p{L}\\d_-]{2,12}");

    /** Beside a survey tool's own columns, "id" is the tool's too, and any short answer may be the code. */
    private static final Pattern OF_SURVEY_TOOL = Pattern.compile(
            "submitdate|datesubmitted|lastpage|startlanguage|seed|startdate|datestamp|(start|completion)time");

    private static final Pattern SHORT_ANSWER = Pattern.compile("[\\p{L}\\d_-]{1,20}");

    private RosterCodes() {}

    /** Whether it is a survey tool's own count of its responses. */
    static boolean isRunningId(Table table, int column) {
        return Table.plainHeading(table.heading(column)).equals("id")
                && table.cells(column).allMatch(cell -> cell.matches("\\d*"));
    }

    /** The columns that could hold codes which people typed, by a word in their heading or question, or by their values. */
    static List<Integer> suspects(Table table) {
        List<Boolean> ofTool = table.headings().stream()
                .map(heading ->
                        OF_SURVEY_TOOL.matcher(Table.plainHeading(heading)).matches())
                .toList();
        Pattern code = Collections.frequency(ofTool, true) > 1 ? SHORT_ANSWER : TYPED_CODE;
        return IntStream.range(0, ofTool.size())
                .filter(column -> !ofTool.get(column))
                .filter(column -> {
                    List<String> cells =
                            table.cells(column).filter(cell -> !cell.isEmpty()).toList();
                    return 4 * cells.stream().distinct().count() > 3L * cells.size()
                            && (table.headingsOf(column).stream()
                                            .anyMatch(text -> !text.startsWith("{")
                                                    && CODE_WORD.matcher(text).find())
                                    || cells.stream().allMatch(code.asMatchPredicate()));
                })
                .boxed()
                .toList();
    }

    /** The columns whose headings say that they hold codes, the likeliest first. */
    static List<Integer> columnsAmong(List<String> headings) {
        return IntStream.range(0, headings.size())
                .filter(column -> isHeading(headings.get(column)))
                .boxed()
                .sorted(Comparator.comparing(
                        column -> PLAIN_HEADINGS.indexOf(Table.plainHeading(headings.get(column)))))
                .toList();
    }

    static boolean isHeading(String cell) {
        return PLAIN_HEADINGS.contains(Table.plainHeading(cell));
    }

    static boolean asksForCode(String cell) {
        return cell.matches(".* .* .*")
                && cell.chars().noneMatch(Character::isDigit)
                && CODE_WORD.matcher(cell).find();
    }

    /** Some programs write {@code ="007"} so that a spreadsheet keeps the zeros. */
    static String unguarded(String cell) {
        Matcher guarded = GUARDED.matcher(cell);
        return guarded.matches() ? guarded.group(1) : cell;
    }

    /** What seems to have happened to the code, and how to mend it. */
    static Optional<String> changeBySpreadsheet(String code) {
        if (FORMULA_ERROR.matcher(code).matches()) {
            return Optional.of(Wording.quote(code) + " is a spreadsheet's error, and not a code");
        }
        String kind = DATE.matcher(code).matches()
                ? "a date"
                : SCIENTIFIC.matcher(code).matches() ? "a number" : null;
        return Optional.ofNullable(kind)
                .map(became -> Wording.quote(code) + " looks like a code that a spreadsheet turned into " + became
                        + "; format the column as text, and type the code again");
    }
}
