package org.stridelab.server.backup;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A table as the database describes it, so that a new migration needs no change here. */
record Table(Name name, List<Column> columns) {
    /** H2 stores names in upper case, and PostgreSQL in lower. */
    record Name(String stored) {
        String plain() {
            return stored.toLowerCase(Locale.ROOT);
        }

        String quoted() {
            return '"' + stored.replace("\"", "\"\"") + '"';
        }
    }

    record Column(Name name, ColumnType kind, boolean numbersRows) {}

    static final String HISTORY = "flyway_schema_history";

    /** The migrations write their history anew, a login that has ended since must not come back, a form's outcome would be untrue, and summaries are made again. */
    private static final Set<String> LEFT_OUT =
            Set.of(HISTORY, "browser_session", "form_submission", "session_summary");

    static boolean isPostgres(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
    }

    static Set<String> namesIn(Connection connection) throws SQLException {
        Set<String> names = new TreeSet<>();
        try (ResultSet rows =
                connection.getMetaData().getTables(null, schemaPattern(connection), "%", new String[] {"TABLE"})) {
            while (rows.next()) {
                names.add(rows.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    /** Those that a backup holds, each after the ones that it refers to. */
    static List<Table> allIn(Connection connection) throws SQLException {
        Set<String> waiting = namesIn(connection);
        waiting.removeIf(name -> LEFT_OUT.contains(new Name(name).plain()));
        Map<String, List<Column>> columns = columnsIn(connection);
        List<Table> tables = new ArrayList<>();
        while (!waiting.isEmpty()) {
            add(waiting.iterator().next(), connection, columns, waiting, tables);
        }
        return tables;
    }

    static String list(List<Column> columns) {
        return columns.stream().map(column -> column.name().quoted()).collect(Collectors.joining(", "));
    }

    private static void add(
            String name, Connection connection, Map<String, List<Column>> columns, Set<String> waiting, List<Table> to)
            throws SQLException {
        if (waiting.remove(name)) {
            try (ResultSet keys = connection.getMetaData().getImportedKeys(null, connection.getSchema(), name)) {
                while (keys.next()) {
                    add(keys.getString("PKTABLE_NAME"), connection, columns, waiting, to);
                }
            }
            to.add(new Table(new Name(name), columns.getOrDefault(name, List.of())));
        }
    }

    private static Map<String, List<Column>> columnsIn(Connection connection) throws SQLException {
        Map<String, List<Column>> columns = new LinkedHashMap<>();
        try (ResultSet rows = connection.getMetaData().getColumns(null, schemaPattern(connection), "%", "%")) {
            while (rows.next()) {
                columns.computeIfAbsent(rows.getString("TABLE_NAME"), table -> new ArrayList<>())
                        .add(new Column(
                                new Name(rows.getString("COLUMN_NAME")),
                                ColumnType.of(rows.getInt("DATA_TYPE"), rows.getString("TYPE_NAME")),
                                rows.getString("IS_AUTOINCREMENT").equals("YES")));
            }
        }
        return columns;
    }

    private static String schemaPattern(Connection connection) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        String schema = connection.getSchema();
        if (schema == null) {
            throw new SQLException("The user's search path names no schema that exists.");
        }
        return schema.replace("_", about.getSearchStringEscape() + "_");
    }
}
