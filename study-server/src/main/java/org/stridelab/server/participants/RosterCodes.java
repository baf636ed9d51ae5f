package org.stridelab.server.participants;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;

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
            "id",
            "subject no",
            "subject number");

    private static final List<String> PLAIN_HEADINGS =
            HEADINGS.stream().map(Table::plainHeading).toList();
    private static final String MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])";
    private static final Pattern DATE = Pattern.compile("(?iu)\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:.*)?"
            + "|\\d\\d?/\\d\\d?/(\\d\\d){1,2}|\\d\\d?\\.\\d\\d?\\.\\d{4}"
            + "|\\d\\d?(-|\\. )" + MONTH + "(-(\\d\\d){1,2})?|" + MONTH + "[- ]\\d\\d");
    private static final Pattern SCIENTIFIC = Pattern.compile("(?i)\\d([.,]\\d+)?E\\+\\d+|\\d[.,]\\d+E-\\d+");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|NV|[A-Z/0]+[!?]|#+)");
    private static final Pattern GUARDED = Pattern.compile("=\"([^\"]*)\"");

    private RosterCodes() {}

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
