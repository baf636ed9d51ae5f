package org.stridelab.analysis.longtable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;

/** Turns a table with a column for each condition, as SPSS and JASP want it, into one with a row for each value. */
final class WideLayout {
    private static final String GAP = "[^\\p{L}\\p{N}]";
    private static final String JOINT = "(?:" + GAP + "++|(?-i:(?<=\\p{Ll})(?=\\p{Lu}))|(?<=\\p{L})(?=\\d))";
    /** What makes another measure of a measure's name, as in time_mean or time_of_day. */
    private static final Pattern DERIVED = Pattern.compile("(?i)(.*" + GAP
            + ")?(mean|avg|average|median|sd|se|sum|total|overall|diff|difference|change|log|z|stamp|limit)"
            + "|(of|per|to|in|on|at|since|until)(" + GAP + "|(?-i:\\p{Lu})).+");

    private final Table table;
    private final Request request;
    private final List<String> headings;

    /** Those that have no column, and so must be in the headings. */
    private final List<String> factors;

    private final Pattern joined;

    private WideLayout(Table table, Request request) {
        this.table = table;
        this.request = request;
        headings = table.headings();
        factors = Stream.concat(request.between().stream(), request.within().stream())
                .filter(name -> !has(name))
                .toList();
        String measure =
                Stream.of(request.value().split(GAP + "+")).map(Pattern::quote).collect(Collectors.joining(GAP + "*+"));
        joined = Pattern.compile("(?iu)" + measure + JOINT + "(.+?)[)\\]]?|(.+?)" + JOINT + measure + "[)\\]]?");
    }

    /** The table with a row for each value and a column for the participant, if it can be had for certain. */
    static Table lengthened(Table table, Request request) {
        WideLayout layout = new WideLayout(table, request);
        boolean wide = !request.levels().isEmpty() || (!layout.factors.isEmpty() && !layout.has(request.value()));
        Map<Integer, List<String>> conditions = wide ? layout.conditions() : Map.of();
        boolean nameless = RowsAsPeople.isMeant(table, request);
        if (conditions.isEmpty()) {
            return nameless && request.within().isEmpty() ? RowsAsPeople.numbered(table, request) : table;
        }
        if (request.within().stream().noneMatch(layout.factors::contains)) {
            // A column for each group: the values that share a row are different people's.
            Table stacked = layout.stacked(table, conditions, true);
            return nameless && request.within().isEmpty() ? RowsAsPeople.numbered(stacked, request) : stacked;
        }
        boolean rowEach = nameless && layout.factors.containsAll(request.within());
        return layout.stacked(rowEach ? RowsAsPeople.numbered(table, request) : table, conditions, false);
    }

    private boolean has(String name) {
        return headings.stream().map(Table::plainHeading).anyMatch(Table.plainHeading(name)::equals);
    }

    /** Each condition's levels by its column; none if the table does not look wide. */
    private Map<Integer, List<String>> conditions() {
        if (factors.isEmpty()) {
            throw table.refusal(
                    "--levels needs a factor that is no column, to name what they are levels of, as in --within technique");
        }
        Map<Integer, String> levels = request.levels().isEmpty() ? joinedLevels() : statedLevels();
        Map<Integer, List<String>> conditions = new LinkedHashMap<>();
        levels.forEach((column, level) -> {
            List<String> parts = factors.size() == 1 ? List.of(level) : List.of(level.split(GAP + "+"));
            if (parts.size() != factors.size()) {
                throw table.refusal("the table looks wide, but " + Wording.quote(headings.get(column))
                        + " does not name one level each of " + ChosenColumns.list(factors) + ", joined by _");
            }
            conditions.put(column, parts);
        });
        return conditions;
    }

    private Map<Integer, String> statedLevels() {
        Map<Integer, String> levels = new LinkedHashMap<>();
        for (String name : request.levels()) {
            int column = ChosenColumns.find(table, name, "--levels");
            table.problems().throwIfAny();
            levels.put(column, levelIn(headings.get(column)).orElse(headings.get(column)));
        }
        return levels;
    }

    private Map<Integer, String> joinedLevels() {
        Map<Integer, String> levels = new LinkedHashMap<>();
        IntStream.range(0, headings.size())
                .forEach(column -> levelIn(headings.get(column)).ifPresent(level -> levels.put(column, level)));
        // reaction_time beside time_cart is another measure, and so is time_guess_cart.
        boolean doubtful = levels.keySet().stream()
                                .map(column -> joined.matcher(headings.get(column)))
                                .map(match -> match.matches() && match.group(1) == null)
                                .distinct()
                                .count()
                        > 1
                || levels.values().stream().distinct().count() < levels.size()
                || levels.values().stream()
                        .anyMatch(level -> DERIVED.matcher(level).matches()
                                || levels.values().stream()
                                        .anyMatch(other -> other.matches(".+" + GAP + Pattern.quote(level) + "|"
                                                + Pattern.quote(level) + GAP + ".+")));
        if (levels.size() > 1 && !doubtful) {
            return levels;
        }
        List<String> possible = (levels.size() > 1 ? levels.keySet().stream() : numberColumns())
                .map(headings::get)
                .toList();
        if (possible.size() < 2) {
            return Map.of();
        }
        throw table.refusal("there is no column " + Wording.quote(request.value()) + " or "
                + Wording.quote(factors.get(0))
                + ", and the table looks wide, with a column for each condition. Of " + ChosenColumns.list(possible)
                + ", name those that are the conditions with --levels, separated by commas");
    }

    private Optional<String> levelIn(String heading) {
        Matcher match = joined.matcher(heading);
        return heading.length() <= 200 && match.matches()
                ? Optional.of(match.group(1) == null ? match.group(2) : match.group(1))
                : Optional.empty();
    }

    private Stream<Integer> numberColumns() {
        List<String> named = Stream.concat(Stream.of(request.participant()), request.between().stream())
                .map(Table::plainHeading)
                .toList();
        return IntStream.range(0, headings.size())
                .filter(column -> !named.contains(Table.plainHeading(headings.get(column))))
                .filter(column -> table.cells(column)
                        .anyMatch(cell -> TypedText.parseNumber(cell).isPresent()))
                .boxed();
    }

    private Table stacked(Table wide, Map<Integer, List<String>> conditions, boolean withoutEmpty) {
        List<String> all = wide.headings();
        List<Integer> kept = IntStream.range(0, all.size())
                .filter(column -> !conditions.containsKey(column)
                        && !Table.plainHeading(all.get(column)).equals(Table.plainHeading(request.value())))
                .boxed()
                .toList();
        wide.note("The table is wide: " + request.value() + " is read from "
                + conditions.entrySet().stream()
                        .map(each ->
                                Wording.quote(all.get(each.getKey())) + " for " + String.join(" and ", each.getValue()))
                        .collect(Collectors.joining(", "))
                + ", as levels of " + String.join(" and ", factors) + ".");
        return wide.rearranged(
                row(all, kept, factors, request.value()),
                wide.rows().stream()
                        .flatMap(row -> conditions.entrySet().stream()
                                .filter(each -> !(withoutEmpty
                                        && row.cell(each.getKey()).isEmpty()))
                                .map(each -> new Table.Row(
                                        row.line(),
                                        row(row.cells(), kept, each.getValue(), row.cell(each.getKey()))))));
    }

    private static List<String> row(List<String> cells, List<Integer> kept, List<String> levels, String value) {
        List<String> row = new ArrayList<>(kept.stream().map(cells::get).toList());
        row.addAll(levels);
        row.add(value);
        return row;
    }
}
