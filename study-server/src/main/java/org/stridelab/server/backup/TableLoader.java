package org.stridelab.server.backup;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Prose;
import org.stridelab.server.queries.Sql;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Fills one empty table from a backup. Names in its SQL come from the database, never from the file. */
final class TableLoader {
    private static final long BYTES_AT_A_TIME = 1 << 20;
    private static final Pattern NOT_FOR_POSTGRES = Pattern.compile("[\\x00\\p{Cs}]");

    private final Connection connection;
    private final boolean postgres;
    private final Table table;
    private final Map<String, Integer> changedTexts = new TreeMap<>();

    TableLoader(Connection connection, Table table) throws SQLException {
        this.connection = connection;
        this.table = table;
        postgres = Table.isPostgres(connection);
    }

    void load(BackupFile backup, ErasedRows kept, Manifest.Content content, Consumer<String> notes)
            throws SQLException, IOException {
        Map<String, Table.Column> known = table.columns().stream()
                .collect(Collectors.toMap(column -> column.name().plain(), column -> column));
        if (!content.columns().containsAll(known.keySet())) {
            throw backup.damaged("the table " + content.name() + " lacks a column");
        }
        content.columns().stream()
                .filter(other -> !known.containsKey(other))
                .forEach(other -> notes.accept(
                        "The column " + content.name() + "." + other + " is not Stridelab's, and is left out."));
        try (JsonParser rows = BackupFile.JSON.createParser(kept.rowsOf(content))) {
            insert(rows, content.columns().stream().map(known::get).toList());
        }
        Sql sql = Sql.on(connection);
        String name = table.name().quoted();
        if (sql.find(Long.class, "select count(*) from " + name).orElseThrow() != kept.countOf(content)) {
            throw backup.damaged("the table " + content.name() + " does not have its number of rows");
        }
        for (Table.Column column : table.columns()) {
            Long next = content.counters().get(column.name().plain());
            if (next != null) {
                sql.update(
                        "alter table " + name + " alter column " + column.name().quoted() + " restart with " + next);
            }
        }
        connection.commit();
        changedTexts.forEach((column, texts) -> notes.accept(content.name() + "." + column + ": in "
                + Prose.count(texts, "text") + ", U+FFFD replaces characters that PostgreSQL cannot hold."));
    }

    /** {@code order} has the file's columns, with null for one that the table lacks. */
    private void insert(JsonParser rows, List<Table.@Nullable Column> order) throws SQLException {
        List<Table.Column> columns = table.columns();
        try (PreparedStatement insert =
                connection.prepareStatement("insert into " + table.name().quoted() + " (" + Table.list(columns)
                        + ") values (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")")) {
            long sent = 0;
            while (rows.nextToken() == JsonToken.START_ARRAY) {
                for (Table.Column column : order) {
                    rows.nextToken();
                    if (column != null) {
                        insert.setObject(columns.indexOf(column) + 1, read(rows, column));
                    }
                }
                rows.nextToken();
                insert.addBatch();
                long position = rows.currentLocation().getByteOffset();
                if (position - sent > BYTES_AT_A_TIME) {
                    insert.executeBatch();
                    connection.commit();
                    sent = position;
                }
            }
            insert.executeBatch();
        }
    }

    private @Nullable Object read(JsonParser rows, Table.Column column) {
        Object value = column.kind().read(rows);
        if (postgres
                && value instanceof String text
                && NOT_FOR_POSTGRES.matcher(text).find()) {
            changedTexts.merge(column.name().plain(), 1, Integer::sum);
            return NOT_FOR_POSTGRES.matcher(text).replaceAll("\uFFFD");
        }
        return value;
    }
}
