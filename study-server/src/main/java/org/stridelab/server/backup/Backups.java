package org.stridelab.server.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.flywaydb.core.api.FlywayException;
import org.springframework.boot.logging.LoggingInitializationContext;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.dao.DataAccessException;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.removals.RemovalList;
import org.stridelab.server.storage.BackupFolder;
import org.stridelab.server.storage.Storage;

/** Backs up and restores a lab's data without starting a server. */
public final class Backups {
    private final Storage storage;
    private final PluginBuilds plugins;

    public Backups(Storage storage, Optional<Path> pluginFolder) {
        this.storage = storage;
        plugins = new PluginBuilds(storage, pluginFolder);
        // Left to itself, the log would tell standard output of Flyway's every step.
        LoggingSystem logging = LoggingSystem.get(Backups.class.getClassLoader());
        logging.beforeInitialize();
        logging.initialize(
                new LoggingInitializationContext(new StandardEnvironment()), "classpath:stridelab-logback.xml", null);
    }

    /** Changes nothing in the database, so an older release's data stays as it is. Returns the plug-ins that it lacks. */
    public List<String> write(OutputStream out) throws IOException {
        List<String> lacking = new ArrayList<>();
        try {
            if (!storage.read(connection -> lacking.addAll(write(connection, out)))) {
                throw noData();
            }
            return lacking;
        } catch (SQLException | DataAccessException e) {
            throw new IOException("The data in " + storage + " cannot be read: " + firstLine(e), e);
        }
    }

    /** Whole or not at all. {@code notes} hears of whatever does not come back exactly. */
    public void restore(BackupFile backup, Consumer<String> notes) throws IOException {
        List<RemovalList> lists = listsFor(backup);
        List<Removal> removals = new ArrayList<>();
        for (RemovalList list : lists) {
            removals.addAll(list.read());
        }
        Restoration restoration = new Restoration(backup, removals, notes);
        try {
            storage.create(database -> {
                if (storage.isPostgres()) {
                    restoration.intoPostgres(database, storage.toString());
                } else {
                    restoration.fill(database, "PUBLIC");
                }
            });
        } catch (SQLException | DataAccessException | FlywayException e) {
            throw new IOException("Nothing was restored into " + storage + ": " + firstLine(e), e);
        }
        plugins.restore(backup, notes);
        if (lists.isEmpty()) {
            notes.accept(
                    "There is no removals.jsonl beside the backup, so whoever was erased or withdrew after it was made is back."
                            + " If anybody was, erase them again, or restore anew with that list from the server's backups.");
        }
    }

    /** Those beside the backup, or in this lab's folders. */
    private List<RemovalList> listsFor(BackupFile backup) throws IOException {
        return Stream.concat(
                        storage.backupFolders().stream().map(BackupFolder::path),
                        Stream.of(storage.folder(), backup.folder()))
                .map(RemovalList::new)
                .filter(list -> Files.exists(list.file()))
                .toList();
    }

    /** The rest would quote SQL, and with it people's data. */
    static String firstLine(Exception failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceFirst("(?s)(; SQL statement:)?\\R.*", "");
    }

    private List<String> write(Connection connection, OutputStream out) throws SQLException, IOException {
        if (!Table.namesIn(connection).contains(Table.HISTORY)) {
            throw noData();
        }
        return BackupWriter.write(connection, plugins, Instant.now(), out);
    }

    private BadInputException noData() {
        return new BadInputException(
                storage.toString(),
                "no server's data is here. "
                        + (storage.isPostgres()
                                ? "SPRING_DATASOURCE_URL names the database"
                                : "--data names a data folder")
                        + ", and --server a running server");
    }
}
