package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.protocols.study.Study;
import org.stridelab.protocols.tables.Table;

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
    record Choices(String sheet, OptionalInt codeColumn, List<Use> uses, boolean codesAsTheyAre) {}

    /** {@code name} is the heading that it is stored under. {@code doubt} is why it is best kept private, or empty. */
    record Column(int index, String name, Use use, String doubt) {}

    private static final String SOURCE = "The roster";
    private static final Table.Limits LIMITS = new Table.Limits(Roster.MAX_BYTES, Roster.MAX_ENTRIES, 250_000);
    private static final int MAX_STORED_HEADINGS = 4_000_000;

    private static final int LONGEST_HEADING = 200;
    private static final int SHORTENED_HEADING = 90;
    private static final Pattern MARK = Pattern.compile("(?i)\\s*\\((private|export)\\)$");
    private static final Pattern ORDER_HEADING = Pattern.compile(
            "(treatment|condition|technique|group|block|order|sequence|bedingung|reihenfolge)(order|sequence)?\\d*");

    private final Table table;
    private final List<Column> columns;
    private final List<Integer> candidates;
    private final List<Integer> suspects;
    private final OptionalInt codeColumn;
    private final boolean codesAsTheyAre;

    private RosterFile(Table table, Choices choices, Map<String, Use> settled) {
        if (table.rows().isEmpty()) {
            table.problems().throwIfAny();
        }
        Roster.requireSize(SOURCE, table.rows().size());
        this.table = table;
        List<String> headings = table.headings();
        boolean chosen = choices.uses().size() == headings.size();
        List<String> names = namesOf(table);
        columns = IntStream.range(0, headings.size())
                .mapToObj(at -> guessed(table, at, names.get(at), settled))
                .map(guess -> chosen
                        ? new Column(guess.index, guess.name, choices.uses().get(guess.index), guess.doubt)
                        : guess)
                .toList();
        candidates = RosterCodes.columnsAmong(headings);
        boolean runningId = candidates.size() == 1 && RosterCodes.isRunningId(table, candidates.get(0));
        suspects = candidates.isEmpty() || runningId
                ? Stream.concat(candidates.stream(), RosterCodes.suspects(table).stream())
                        .distinct()
                        .toList()
                : List.of();
        codeColumn = IntStream.concat(
                        choices.codeColumn().stream().filter(at -> at >= 0 && at < headings.size()),
                        candidates.stream().filter(at -> suspects.size() < 2).mapToInt(Integer::intValue))
                .findFirst();
        codesAsTheyAre = choices.codesAsTheyAre();
    }

    /** For an import without a preview, whose request may name the column of codes by its heading or its number. */
    static RosterFile read(byte[] bytes, Optional<String> codeColumn, Map<String, Use> settled) {
        Table table = Table.readForPreview(
                SOURCE,
                bytes,
                LIMITS,
                codeColumn.filter(name -> !name.matches("\\d+")).map(List::of).orElse(RosterCodes.HEADINGS),
                "");
        OptionalInt stated =
                codeColumn.map(name -> OptionalInt.of(find(table, name))).orElse(OptionalInt.empty());
        RosterFile file = new RosterFile(table, new Choices("", stated, List.of(), false), settled);
        if (file.codeColumn.isEmpty()) {
            throw new BadInputException(
                    SOURCE,
                    (file.candidates.isEmpty()
                                    ? "there is no header row with a column \"code\""
                                    : "\"id\" may only count the responses")
                            + file.possibleCodes()
                            + "; choose one in the preview, or name it with ?codeColumn=HEADING");
        }
        return file;
    }

    private static int find(Table table, String name) {
        List<String> headings = table.headings();
        int column = headings.contains(name)
                ? headings.indexOf(name)
                : table.column(name).orElse(name.matches("\\d{1,3}") ? Integer.parseInt(name) - 1 : -1);
        if (column < 0 || column >= headings.size()) {
            throw new BadInputException(
                    SOURCE, "there is no column " + Wording.quote(name) + "; " + Wording.didYouMean(name, headings));
        }
        return column;
    }

    static RosterFile read(byte[] bytes, Choices choices, Map<String, Use> settled) {
        return new RosterFile(
                Table.readForPreview(SOURCE, bytes, LIMITS, RosterCodes.HEADINGS, choices.sheet()), choices, settled);
    }

    public Table table() {
        return table;
    }

    public List<Column> columns() {
        return columns;
    }

    public OptionalInt codeColumn() {
        return codeColumn;
    }

    public boolean hasChangedCodes() {
        return codes().anyMatch(code -> RosterCodes.changeBySpreadsheet(code).isPresent());
    }

    /** The people in it, with the problems that the file has by itself. */
    Roster roster() {
        int code = codeColumn.orElseThrow(
                () -> new BadInputException(SOURCE, "choose the column that holds the codes" + possibleCodes()));
        int headings = columns.stream()
                .filter(column -> column.use() != Use.LEFT_OUT)
                .mapToInt(column -> column.name().length())
                .sum();
        if ((long) headings * table.rows().size() > MAX_STORED_HEADINGS) {
            throw new BadInputException(
                    SOURCE,
                    "each participant is stored with the headings, which would pass the limit of " + MAX_STORED_HEADINGS
                            + " characters; shorten them, or leave columns out");
        }
        Roster roster = new Roster(new ArrayList<>(), table.problems());
        for (Table.Row row : table.rows()) {
            String text = RosterCodes.unguarded(row.cell(code));
            if (RosterCodes.isHeading(text) || (row.equals(table.rows().get(0)) && RosterCodes.asksForCode(text))) {
                reject(
                        row,
                        Wording.quote(text) + " looks like a heading, but line "
                                + table.header().line() + " was read as the header; delete one of them");
            }
            if (columns.size() == 1 && text.matches("\".*|.*[,;].*")) {
                reject(row, "put one code on each line, or give each column a heading");
            }
            RosterCodes.changeBySpreadsheet(text)
                    .filter(change -> !codesAsTheyAre)
                    .ifPresent(change -> reject(row, change));
            roster.add(row.line(), text, cells(row, Use.EXPORTED), cells(row, Use.CONTACT));
        }
        return roster;
    }

    /** What was decided for the researcher, or may surprise them. None of it stops an import. */
    List<String> notes(Study study) {
        List<String> notes = new ArrayList<>();
        if (!table.notes().isEmpty()) {
            notes.add(String.join(" ", table.notes()));
        }
        if (candidates.isEmpty()) {
            notes.add("No heading says which column holds the codes. Line "
                    + table.header().line()
                    + " is read as the header; if the file has none, add a row of headings on top.");
        } else if (candidates.size() > 1) {
            notes.add("Several columns could hold the codes: "
                    + named(candidates) + ". They are read from "
                    + Wording.quote(columns.get(codeColumn.orElseThrow()).name()) + ".");
        }
        List<Integer> unheaded = kept(Use.LEFT_OUT)
                .map(Column::index)
                .filter(at -> table.heading(at).isEmpty() && !table.cells(at).allMatch(String::isEmpty))
                .toList();
        if (!unheaded.isEmpty()) {
            notes.add("Left out, for want of a heading: " + named(unheaded) + ".");
        }
        if (PrivacyGuess.codesNamePeople(codes().toList())) {
            notes.add(
                    "The codes look like names, addresses or ids from elsewhere. A code is in the downloads for analysis.");
        }
        for (Column column : kept(Use.CONTACT).toList()) {
            if (!column.doubt().isEmpty()) {
                notes.add(Wording.quote(column.name()) + " is kept private, because " + column.doubt() + ".");
            }
        }
        List<String> exported = kept(Use.EXPORTED).map(Column::name).toList();
        if (!exported.isEmpty()) {
            notes.add("Exported, and so in the downloads for analysis: "
                    + exported.stream().map(Wording::quote).collect(Collectors.joining(", ")) + ".");
        }
        notes.addAll(onGroups(study, exported));
        return notes;
    }

    private List<String> onGroups(Study study, List<String> exported) {
        List<String> notes = new ArrayList<>();
        List<String> giving = exported.stream()
                .filter(heading ->
                        GivenLevels.factorNamed(study.design(), heading).isPresent())
                .toList();
        if (!giving.isEmpty()) {
            notes.add("Used to put each participant in a group: " + Wording.quoted(giving)
                    + ". An empty cell leaves it to the order.");
        }
        String strata = study.allocation().balancedWithin().orElse("");
        if (!strata.isEmpty()) {
            boolean has = Stream.concat(kept(Use.EXPORTED), kept(Use.CONTACT))
                    .map(Column::name)
                    .anyMatch(strata::equalsIgnoreCase);
            notes.add(
                    has
                            ? "Groups and orders are balanced within " + Wording.quote(strata) + "."
                            : "The study balances within the column " + Wording.quote(strata)
                                    + ", which this roster lacks. These participants are balanced among themselves.");
        }
        List<String> orders = exported.stream()
                .filter(heading -> !giving.contains(heading) && !heading.equalsIgnoreCase(strata))
                .filter(heading ->
                        ORDER_HEADING.matcher(Table.plainHeading(heading)).matches())
                .toList();
        if (!orders.isEmpty()) {
            notes.add("Kept as data, and not used to set anybody's order or group: " + Wording.quoted(orders)
                    + ". The study's design gives these when the first session starts.");
        }
        return notes;
    }

    private void reject(Table.Row row, String message) {
        table.problems().add(row.line(), "", message);
    }

    private String possibleCodes() {
        return suspects.isEmpty() ? "" : "; the columns that could hold the codes are " + named(suspects);
    }

    private String named(List<Integer> indices) {
        return Wording.quoted(indices.stream().map(at -> columns.get(at).name()).toList());
    }

    private Stream<String> codes() {
        return codeColumn.stream().boxed().flatMap(table::cells);
    }

    private Stream<Column> kept(Use use) {
        return columns.stream().filter(column -> column.use() == use && column.index() != codeColumn.orElse(-1));
    }

    private Map<String, String> cells(Table.Row row, Use use) {
        Map<String, String> cells = new LinkedHashMap<>();
        kept(use).forEach(column -> cells.put(column.name(), row.cell(column.index())));
        return cells;
    }

    /** A heading that ends in "(private)" or "(export)" settles it. */
    private static Column guessed(Table table, int at, String name, Map<String, Use> settled) {
        String heading = table.heading(at);
        Matcher mark = MARK.matcher(heading);
        if (heading.isEmpty()) {
            return new Column(at, name, Use.LEFT_OUT, "");
        }
        List<String> cells = table.cells(at).toList();
        String doubt = mark.find()
                ? (mark.group(1).equalsIgnoreCase("private") ? "its heading says so" : "")
                : settled.get(name) == Use.EXPORTED
                        ? ""
                        // A survey's Q4 may ask for a name. Its third header row is the tool's own.
                        : table.headingsOf(at).stream()
                                .filter(text -> !text.isEmpty() && !text.contains("ImportId"))
                                .flatMap(text -> PrivacyGuess.ofColumn(text, cells).stream())
                                .findFirst()
                                .orElse(settled.get(name) == Use.CONTACT ? "it is private in this study already" : "");
        return new Column(at, name, doubt.isEmpty() ? Use.EXPORTED : Use.CONTACT, doubt);
    }

    /** A form's headings are whole questions, which may be long and may recur. Those that get another name are noted in the table. */
    private static List<String> namesOf(Table table) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (String marked : table.headings()) {
            String heading = MARK.matcher(marked).replaceFirst("");
            int number = names.size() + 1;
            String stem = heading.isEmpty()
                    ? "Column " + number
                    : heading.length() > LONGEST_HEADING ? cut(heading) : heading;
            String name = stem;
            for (int count = 2; !taken.add(name); count++) {
                String ending = " (" + count + ")";
                name = (stem.length() + ending.length() > LONGEST_HEADING ? cut(stem) : stem) + ending;
            }
            names.add(name);
            if (!heading.isEmpty() && !name.equals(heading)) {
                changes.add("column " + number + " as " + Wording.quote(name));
            }
        }
        if (!changes.isEmpty()) {
            table.note("Headings that are too long or stand twice are stored under other names: "
                    + String.join(", ", changes) + ".");
        }
        return names;
    }

    private static String cut(String heading) {
        return heading.substring(0, heading.offsetByCodePoints(0, SHORTENED_HEADING))
                        .replaceAll("\\s+", " ")
                        .strip() + "…";
    }
}
