package org.stridelab.server.ingest;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.server.queries.Sql;

/**
 * Reads an attempt's rows of a table in order, a few megabytes at a time, and holds no connection between two queries.
 * Most rows are small but any can have megabytes, so a page brings the small ones' content, and the others' size.
 *
 * @param reader gets {@code columns}, which include the number, and the column {@code large} under its own name
 */
record ChunkRows<T>(String table, String columns, String large, int rowsPerPage, Reader<T> reader) {
    interface Reader<T> {
        T read(UUID attempt, ResultSet row) throws SQLException;
    }

    private record Listed<T>(
            int number, int length, @Nullable T small) {}

    /** In bytes or characters, as the column has them. */
    private static final int LENGTH_PER_QUERY = 2 << 20;

    /** For a select list: the column where it is small, and else null. */
    String ifSmall(String column) {
        return "case when length(" + column + ") <= " + smallLength() + " then " + column + " end as " + column;
    }

    void forEach(Sql sql, UUID attempt, Consumer<T> action) {
        List<Listed<T>> page = page(sql, attempt, 0);

        give(sql, attempt, page, action);
        while (page.size() == rowsPerPage) {
            page = page(sql, attempt, page.get(rowsPerPage - 1).number());
            give(sql, attempt, page, action);
        }
    }

    private int smallLength() {
        return LENGTH_PER_QUERY / rowsPerPage;
    }

    private List<Listed<T>> page(Sql sql, UUID attempt, int after) {
        return sql.list(
                row -> {
                    int length = row.getInt("stored_length");
                    return new Listed<T>(
                            row.getInt("number"), length, length <= smallLength() ? reader.read(attempt, row) : null);
                },
                "select " + columns + ", length(" + large + ") as stored_length, " + ifSmall(large) + " from " + table
                        + " where attempt_id = ? and number > ? order by attempt_id, number limit " + rowsPerPage,
                attempt,
                after);
    }

    private void give(Sql sql, UUID attempt, List<Listed<T>> page, Consumer<T> action) {
        int next = 0;
        while (next < page.size()) {
            Listed<T> first = page.get(next++);
            T small = first.small();
            if (small != null) {
                action.accept(small);
                continue;
            }
            int length = first.length();
            while (next < page.size() && length + page.get(next).length() <= LENGTH_PER_QUERY) {
                length += page.get(next++).length();
            }
            String range = "select " + columns + ", " + large + " from " + table
                    + " where attempt_id = ? and number between ? and ? order by attempt_id, number";
            sql.list(
                            row -> reader.read(attempt, row),
                            range,
                            attempt,
                            first.number(),
                            page.get(next - 1).number())
                    .forEach(action);
        }
    }
}
