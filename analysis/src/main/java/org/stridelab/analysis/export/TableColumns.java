package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.study.Factor;

/**
 * Collects a long table's columns. A factor keeps its name, and so does an earlier column. A column whose name is taken
 * gets the word for its subject before it, as in {@code score_value}, {@code equipment_headset} or {@code roster_Status}.
 */
public final class TableColumns {
    private final String table;
    private final CohortData data;
    private final List<Column> columns = new ArrayList<>();

    TableColumns(String table, CohortData data) {
        this.table = table;
        this.data = data;
    }

    /** The columns with which every row of trial data starts. {@link AttemptColumns} writes their cells. */
    static TableColumns ofAttempts(String table, CohortData data) {
        return new TableColumns(table, data)
                .own("", "study protocol_version cohort participant session")
                .own("order", data.hasBlocks() ? "position block condition" : "position condition")
                .factors(data.factors())
                .own("", "trial attempt practice status counted input_source");
    }

    /** Puts a study's columns after those that a format prescribes. One whose name is taken gets the subject before it. */
    public static List<String> joined(List<String> first, String subject, List<String> more) {
        List<String> header = new ArrayList<>(first);
        for (String wanted : more) {
            header.add(freeName(
                    wanted, subject, name -> header.contains(name) || (!name.equals(wanted) && more.contains(name))));
        }
        return header;
    }

    private static String freeName(String wanted, String subject, Predicate<String> taken) {
        return taken.test(wanted) ? freeName(subject + "_" + wanted, subject, taken) : wanted;
    }

    /** Some of the glossary's, with spaces between their names. They need no subject if no factor can have those names. */
    TableColumns own(String subject, String names) {
        Column.allOwn(table, names).forEach(column -> add(subject, column));
        return this;
    }

    TableColumns add(String subject, Column column) {
        // One roster's "Age" is the next one's "age". Every factor counts, since analysts join the tables.
        BiPredicate<String, String> same =
                column.kind() == Column.Kind.ROSTER ? String::equalsIgnoreCase : String::equals;
        Predicate<String> taken =
                name -> Stream.concat(data.factors().stream(), columns.stream().map(Column::name))
                        .anyMatch(other -> same.test(name, other));
        columns.add(column.named(freeName(column.name(), subject, taken)));
        return this;
    }

    TableColumns factors(List<String> names) {
        for (String name : names) {
            List<String> levels = data.protocols().stream()
                    .flatMap(study -> study.design().factors().stream())
                    .filter(factor -> factor.name().equals(name))
                    .flatMap(factor -> factor.levels().stream())
                    .map(Factor.Level::name)
                    .distinct()
                    .toList();
            columns.add(Column.text(Column.Kind.FACTOR, name, "The level of the factor " + name + ".")
                    .holding(Messages.toText(levels)));
        }
        return this;
    }

    DataTable sheet(Consumer<RowWriter> body) {
        return new DataTable(table, columns, body);
    }
}
