package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Table;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.privacy.PrivacyGuess;

/** A roster as it was read, and what each of its columns is taken for. */
final class RosterFile {
    enum Use {
        EXPORTED("Exported"),
        CONTACT("Private"),
        LEFT_OUT("Left out");

        private final String label;

        Use(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /**
     * What the researcher has said in the preview. What they have not said is guessed.
     *
     * @param codesAsTheyAre whether codes that look as if a spreadsheet had changed them are meant so
     */
    record Choices(String sheet, OptionalInt codeColumn, List<Use> uses, boolean codesAsTheyAre) {
        static final Choices NONE = new Choices("", OptionalInt.empty(), List.of(), false);
    }

    /** {@code heading} is empty where the file has none. {@code doubt} is why it is best kept private, or empty. */
    record Column(int index, String heading, Use use, String doubt) {
        public String name() {
            return heading.isEmpty() ? "Column " + (index + 1) : heading;
        }
    }

    private static final String SOURCE = "The roster";
    private static final Table.Limits LIMITS = new Table.Limits(Roster.MOST_BYTES, Roster.MOST_ENTRIES, 250_000);
    private static final int LONGEST_HEADING = 200;
    private static final int MOST_STORED_HEADINGS = 4_000_000;
    private static final int MOST_NAMED = 8;
    private static final Pattern MARK = Pattern.compile("(?i)\\s*\\((private|export)\\)$");
    private static final Pattern ORDER_HEADING = Pattern.compile(
            "(treatment|condition|technique|group|block|order|sequence|bedingung|reihenfolge)(order|sequence)?\\d*");

    private final Table table;
    private final List<Column> columns;
    private final List<Integer> candidates;
    private final OptionalInt codeColumn;
    private final boolean codesAsTheyAre;

    private RosterFile(Table table, Choices choices, Map<String, Use> settled) {
        if (table.rows().isEmpty()) {
            table.problems().throwIfAny();
        }
        Roster.requireSize(SOURCE, table.rows().size());
        this.table = table;
        List<String> headings = table.header().cells();
        boolean chosen = choices.uses().size() == headings.size();
        columns = IntStream.range(0, headings.size())
                .mapToObj(at -> guessed(table, at, settled))
                .map(guess -> chosen
                        ? new Column(guess.index, guess.heading, choices.uses().get(guess.index), guess.doubt)
                        : guess)
                .toList();
        candidates = RosterCodes.columnsAmong(headings);
        codeColumn = IntStream.concat(
                        choices.codeColumn().stream().filter(at -> at >= 0 && at < headings.size()),
                        candidates.stream().mapToInt(Integer::intValue))
                .findFirst();
        codesAsTheyAre = choices.codesAsTheyAre();
    }

    /** For an import with nobody to ask: a heading must say where the codes are. */
    static RosterFile read(byte[] bytes, Map<String, Use> settled) {
        return new RosterFile(Table.read(SOURCE, bytes, LIMITS, RosterCodes.HEADINGS), Choices.NONE, settled);
    }

    static RosterFile read(byte[] bytes, Choices choices, Map<String, Use> settled) {
        return new RosterFile(
                Table.readForPreview(SOURCE, bytes, LIMITS, RosterCodes.HEADINGS, choices.sheet()), choices, settled);
    }

    Table table() {
        return table;
    }

    List<Column> columns() {
        return columns;
    }

    OptionalInt codeColumn() {
        return codeColumn;
    }

    boolean hasChangedCodes() {
        return codes().anyMatch(code -> RosterCodes.changeBySpreadsheet(code).isPresent());
    }

    /** The people in it, with the problems that the file has by itself. */
    Roster roster() {
        int code =
                codeColumn.orElseThrow(() -> new BadInputException(SOURCE, "choose the column that holds the codes"));
        checkHeadings(code);
        int headings = columns.stream()
                .filter(column -> column.use() != Use.LEFT_OUT)
                .mapToInt(column -> column.heading().length())
                .sum();
        if ((long) headings * table.rows().size() > MOST_STORED_HEADINGS) {
            throw new BadInputException(
                    SOURCE,
                    "each participant is stored with the headings, which would pass the limit of "
                            + MOST_STORED_HEADINGS + " characters; shorten them, or leave columns out");
        }
        Roster roster = new Roster(new ArrayList<>(), table.problems());
        for (Table.Row row : table.rows()) {
            String text = RosterCodes.unguarded(row.cells().get(code));
            if (RosterCodes.isHeading(text)) {
                table.problems()
                        .add(
                                row.line(),
                                "",
                                Wording.quote(text) + " looks like a heading, but line "
                                        + table.header().line() + " was read as the header; delete one of them");
            }
            RosterCodes.changeBySpreadsheet(text)
                    .filter(change -> !codesAsTheyAre)
                    .ifPresent(change -> table.problems().add(row.line(), "", change));
            roster.add(row.line(), text, cells(row, Use.EXPORTED), cells(row, Use.CONTACT));
        }
        return roster;
    }

    /** What was decided for the researcher, or may surprise them. None of it stops an import. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        Table.Origin origin = table.origin();
        if (origin.sheets().size() > 1) {
            notes.add("The workbook has the sheets " + quoted(origin.sheets()) + ". Only "
                    + Wording.quote(origin.sheet()) + " is read.");
        }
        if (!origin.hiddenLines().isEmpty()) {
            notes.add("Hidden rows are read like any other: "
                    + listed(origin.hiddenLines().stream()
                            .map(line -> "line " + line)
                            .toList()) + ".");
        }
        if (candidates.isEmpty()) {
            notes.add("No heading says which column holds the codes. Line "
                    + table.header().line()
                    + " is read as the header; if the file has none, add a row of headings on top.");
        } else if (candidates.size() > 1) {
            notes.add("Several columns could hold the codes: "
                    + quoted(candidates.stream()
                            .map(at -> columns.get(at).name())
                            .toList()) + ". They are read from "
                    + Wording.quote(columns.get(codeColumn.orElseThrow()).name()) + ".");
        }
        if (PrivacyGuess.codesNamePeople(codes().toList())) {
            notes.add(
                    "The codes look like names, addresses or ids from elsewhere. A code is in the downloads for analysis.");
        }
        kept(Use.CONTACT)
                .filter(column -> !column.doubt().isEmpty())
                .forEach(column -> notes.add(
                        Wording.quote(column.heading()) + " is kept private, because " + column.doubt() + "."));
        List<String> exported =
                kept(Use.EXPORTED).map(Column::heading).map(Wording::quote).toList();
        if (!exported.isEmpty()) {
            notes.add("Exported, and so in the downloads for analysis: " + String.join(", ", exported) + ".");
        }
        List<String> orders = kept(Use.EXPORTED)
                .map(Column::heading)
                .filter(heading ->
                        ORDER_HEADING.matcher(Table.plainHeading(heading)).matches())
                .toList();
        if (!orders.isEmpty()) {
            notes.add("Kept as data, and not used to set anybody's order or group: " + quoted(orders)
                    + ". The study's design gives these when the first session starts.");
        }
        return notes;
    }

    private Stream<String> codes() {
        return codeColumn.stream()
                .boxed()
                .flatMap(at -> table.rows().stream().map(row -> row.cells().get(at)));
    }

    private Stream<Column> kept(Use use) {
        return columns.stream()
                .filter(column -> column.use() == use
                        && column.index() != codeColumn.orElse(-1)
                        && !column.heading().isEmpty());
    }

    private Map<String, String> cells(Table.Row row, Use use) {
        Map<String, String> cells = new LinkedHashMap<>();
        kept(use).forEach(column -> cells.put(column.heading(), row.cells().get(column.index())));
        return cells;
    }

    private void checkHeadings(int code) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        int line = table.header().line();
        for (Column column : columns) {
            if (column.use() == Use.LEFT_OUT && column.index() != code) {
                continue;
            }
            String place = "column " + (column.index() + 1);
            if (column.heading().isEmpty()) {
                if (column.index() != code && hasValues(table, column.index())) {
                    table.problems().add(line, place, "has values but no heading");
                }
            } else if (column.heading().length() > LONGEST_HEADING) {
                table.problems().add(line, place, "a heading has at most " + LONGEST_HEADING + " characters");
            } else if (!seen.add(column.heading())) {
                table.problems().add(line, "", "the column " + Wording.quote(column.heading()) + " stands twice");
            }
        }
    }

    /** A heading that ends in "(private)" or "(export)" settles it. */
    private static Column guessed(Table table, int at, Map<String, Use> settled) {
        Matcher mark = MARK.matcher(table.header().cells().get(at));
        String heading = mark.replaceFirst("");
        if (heading.isEmpty() && !hasValues(table, at)) {
            return new Column(at, heading, Use.LEFT_OUT, "");
        }
        String doubt = mark.reset().find()
                ? (mark.group(1).equalsIgnoreCase("private") ? "its heading says so" : "")
                : settled.get(heading) == Use.EXPORTED
                        ? ""
                        : PrivacyGuess.ofColumn(
                                        heading,
                                        table.rows().stream()
                                                .map(row -> row.cells().get(at))
                                                .toList())
                                .orElse(
                                        settled.get(heading) == Use.CONTACT
                                                ? "it is private in this study already"
                                                : "");
        return new Column(at, heading, doubt.isEmpty() ? Use.EXPORTED : Use.CONTACT, doubt);
    }

    private static boolean hasValues(Table table, int column) {
        return table.rows().stream().anyMatch(row -> !row.cells().get(column).isEmpty());
    }

    private static String quoted(List<String> names) {
        return listed(names.stream().map(Wording::quote).toList());
    }

    private static String listed(List<String> items) {
        return items.size() <= MOST_NAMED
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, MOST_NAMED)) + " and " + (items.size() - MOST_NAMED) + " more";
    }
}
