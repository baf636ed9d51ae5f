package org.stridelab.server.backup;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.RemovalTable;
import tools.jackson.core.JacksonException;

/** Makes the tables as the backup's release had them, fills them, and then runs the migrations that came since. */
record Restoration(BackupFile backup, List<Removal> removals, Consumer<String> notes) {
    private static final String ASIDE = "stridelab_unfinished_restore";

    /** {@code notes} hears of whatever does not come back exactly. A newer release's backup is bad input. */
    Restoration {
        // Flyway lists its migrations only beside a database.
        MigrationInfo[] known = Flyway.configure()
                .dataSource("jdbc:h2:mem:", "", "")
                .load()
                .info()
                .all();
        if (Stream.of(known)
                .noneMatch(migration -> migration
                        .getVersion()
                        .getVersion()
                        .equals(String.valueOf(backup.manifest().databaseVersion())))) {
            throw backup.tooNew(backup.manifest().release());
        }
    }

    /** A failure leaves a part behind, so nobody may see this database until it has returned. */
    void fill(DataSource database, String schema) throws SQLException, IOException {
        FluentConfiguration migrations = Flyway.configure().dataSource(database).schemas(schema);
        migrations
                .target(String.valueOf(backup.manifest().databaseVersion()))
                .load()
                .migrate();
        try (Connection connection = database.getConnection()) {
            connection.setSchema(schema);
            connection.setAutoCommit(false);
            load(connection);
        } catch (JacksonException | DateTimeException | IllegalArgumentException e) {
            throw backup.damaged("a row cannot be read");
        }
        migrations.target("latest").load().migrate();
        try (Connection connection = database.getConnection()) {
            connection.setSchema(schema);
            Installation.noteRestore(Sql.on(connection), backup.manifest().takenAt());
            int later = new RemovalTable(Sql.on(connection)).addLacking(removals);
            if (later > 0) {
                notes.accept(
                        "Erasures, withdrawals and revocations that came after this backup still hold: " + later + ".");
            }
        }
    }

    /** Fills a schema that no server looks at, and moves its tables into place in one transaction. */
    void intoPostgres(DataSource database, String name) throws SQLException, IOException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            if (!Sql.on(connection).exists("select 1 where pg_try_advisory_lock(hashtext('" + ASIDE + "'))")) {
                throw new IOException("Another restore into " + name + " is running.");
            }
            if (!Table.namesIn(connection).isEmpty()) {
                throw new BadInputException(
                        name, "it already has tables. Restore into a new database, before any server starts on it");
            }
            String discard = "drop schema if exists " + ASIDE + " cascade";
            statement.execute(discard + "; create schema " + ASIDE);
            try {
                fill(database, ASIDE);
                moveIntoPlace(connection, statement);
            } catch (SQLException | IOException | RuntimeException e) {
                try {
                    statement.execute("rollback; " + discard);
                } catch (SQLException again) {
                    e.addSuppressed(again);
                }
                throw e;
            }
        }
    }

    private static void moveIntoPlace(Connection connection, Statement statement) throws SQLException {
        String place = new Table.Name(connection.getSchema()).quoted();
        connection.setSchema(ASIDE);
        StringBuilder moves = new StringBuilder("begin;");
        for (String name : Table.namesIn(connection)) {
            String table = new Table.Name(name).quoted();
            // Without statistics, the first pages would be planned as for empty tables.
            statement.execute("analyze " + table);
            moves.append("alter table " + table + " set schema " + place + ";");
        }
        statement.execute(moves + "drop schema " + ASIDE + "; commit");
    }

    private void load(Connection connection) throws SQLException, IOException {
        List<Table> tables = Table.allIn(connection);
        // Some migrations add rows, which the backup has too.
        for (int i = tables.size() - 1; i >= 0; i--) {
            Sql.on(connection).update("delete from " + tables.get(i).name().quoted());
        }
        Map<String, Manifest.Content> contents = new LinkedHashMap<>();
        backup.manifest().tables().forEach(content -> contents.put(content.name(), content));
        ErasedRows kept = new ErasedRows(backup, removals);
        for (Table table : tables) {
            Manifest.Content content = contents.remove(table.name().plain());
            if (content == null) {
                throw backup.damaged("it lacks the table " + table.name().plain());
            }
            new TableLoader(connection, table).load(backup, kept, content, notes);
        }
        contents.keySet().forEach(name -> notes.accept("The table " + name + " is not Stridelab's, and is left out."));
    }
}
