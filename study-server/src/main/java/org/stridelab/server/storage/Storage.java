package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.h2.engine.Constants;
import org.h2.mvstore.MVStoreTool;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;
import org.stridelab.protocols.files.BadInputException;

/**
 * Where a lab's data is. Every command chooses by this one rule: the PostgreSQL database that
 * {@code SPRING_DATASOURCE_URL} names, or else the H2 file in the data folder.
 */
public final class Storage {
    /** A running server has locked the folder. */
    public static final class HeldByServer extends IOException {
        HeldByServer(Path folder) {
            super("Another server is using " + folder + ". Stop it, or choose another folder with --data.");
        }
    }

    /** Something that is done with a database while no server is. */
    public interface Work<T> {
        void with(T database) throws SQLException, IOException;
    }

    private static final String UNFINISHED = "unfinished-restore-";

    private final Path folder;
    private final BackupFolder backups;
    private final Optional<PostgresAddress> postgres;

    public Storage(Path folder, Map<String, String> environment) {
        this(folder, Optional.empty(), environment);
    }

    public Storage(Path folder, Optional<Path> backups, Map<String, String> environment) {
        this.folder = folder.toAbsolutePath().normalize();
        this.backups = new BackupFolder(
                backups.orElse(folder.resolve("backups")).toAbsolutePath().normalize());
        postgres = PostgresAddress.namedIn(environment);
    }

    public Path folder() {
        return folder;
    }

    public BackupFolder backups() {
        return backups;
    }

    /** That folder, and those where backups went before it was chosen. */
    public Set<BackupFolder> backupFolders() throws IOException {
        Set<BackupFolder> folders = new LinkedHashSet<>(List.of(backups, new BackupFolder(folder.resolve("backups"))));
        new DataFolder(folder).lastBackups().ifPresent(folders::add);
        return folders;
    }

    public boolean isPostgres() {
        return postgres.isPresent();
    }

    /** Whether one disk's failure would take the database and its backups, as far as this computer can tell. */
    public boolean sharesDiskWithBackups() throws IOException {
        return postgres.map(PostgresAddress::isOnThisComputer).orElse(true)
                && Files.getFileStore(folder).equals(Files.getFileStore(backups.path()));
    }

    /** For a server. It makes a new lab only where there has been none, and changes nothing that is damaged. */
    public Database open() throws IOException {
        DataFolder data = new DataFolder(folder);
        if (postgres.isPresent()) {
            if (!postgres.get().requireUsable() && data.postgres().equals(postgres.map(Object::toString))) {
                throw refusal(data, "The lab that was in " + this + " is gone: it has no tables.");
            }
        } else if (!holdsFile(data) && !backups.list().isEmpty()) {
            throw refusal(data, "There is no database in " + folder + ", but there are backups of a lab.");
        }
        PrivateFiles.folder(folder);
        try {
            return postgres.isPresent() ? new PostgresDatabase(postgres.get()) : H2File.open(folder);
        } catch (CheckedFile.Damaged e) {
            throw damaged(data, e);
        }
    }

    /** Once a server has made its tables. */
    public void remember() throws IOException {
        new DataFolder(folder).remember(backups, postgres);
    }

    /** Changes nothing, and runs no migration. False if there is no database. */
    public boolean read(Work<Connection> work) throws SQLException, IOException {
        if (postgres.isPresent()) {
            postgres.get().requireUsable();
            try (Connection connection = postgres.get().connect()) {
                work.with(connection);
            }
            return true;
        }
        DataFolder data = new DataFolder(folder);
        if (!holdsFile(data)) {
            return false;
        }
        try (CheckedFile file = CheckedFile.open(folder);
                Connection connection = file.connect()) {
            work.with(connection);
            return true;
        } catch (CheckedFile.Damaged e) {
            throw damaged(data, e);
        }
    }

    /** Has a new database filled. An H2 file is made where no server looks, and is moved up when it is whole. */
    public void create(Work<DataSource> fill) throws SQLException, IOException {
        if (postgres.isPresent()) {
            postgres.get().requireUsable();
            fill.with(new DriverManagerDataSource(
                    postgres.get().url(), postgres.get().credentials()));
            return;
        }
        Path file = H2File.fileIn(folder);
        if (Files.exists(file)) {
            throw new BadInputException(
                    toString(),
                    "it already holds a database. Move " + file.getFileName()
                            + " away, or restore into a new folder with --data");
        }
        new DataFolder(folder);
        try (DirectoryStream<Path> leftOvers =
                Files.newDirectoryStream(PrivateFiles.folder(folder), UNFINISHED + "*")) {
            for (Path leftOver : leftOvers) {
                FileSystemUtils.deleteRecursively(leftOver);
            }
        }
        Path aside = Files.createTempDirectory(folder, UNFINISHED);
        try {
            try (H2File database = H2File.open(aside)) {
                fill.with(database.connections());
            }
            PrivateFiles.restrict(H2File.fileIn(aside), "rw-------");
            Files.move(aside.resolve(LastCommit.FILE), folder.resolve(LastCommit.FILE), StandardCopyOption.ATOMIC_MOVE);
            Files.move(H2File.fileIn(aside), file);
        } finally {
            FileSystemUtils.deleteRecursively(aside);
        }
    }

    @Override
    public String toString() {
        return postgres.map(address -> "the database at " + address).orElse(folder.toString());
    }

    private boolean holdsFile(DataFolder data) throws IOException {
        Path file = H2File.fileIn(folder);
        if (!Files.exists(file) && Files.exists(Path.of(file + Constants.SUFFIX_MV_STORE_NEW_FILE))) {
            // Where a file cannot be replaced in one step, a kill while compacting leaves it under another name.
            MVStoreTool.compactCleanUp(file.toString());
        }
        if (Files.exists(file)) {
            return true;
        }
        if (data.postgres().isPresent()) {
            throw new IOException("The lab of " + folder + " is in the database at "
                    + data.postgres().get()
                    + ". Set SPRING_DATASOURCE_URL to use it, or choose another folder with --data.");
        }
        if (data.hasHeldALab()) {
            throw refusal(data, "The database " + file + " is missing. Put it back if you have it.");
        }
        return false;
    }

    private IOException damaged(DataFolder data, CheckedFile.Damaged damage) throws IOException {
        if (!data.hasHeldALab() && Files.isWritable(folder)) {
            // Release 0.1 left no mark, and the folder must not pass for a new one once the file is moved away.
            data.remember(backups, Optional.empty());
        }
        return refusal(
                data,
                "The database " + H2File.fileIn(folder) + " is damaged: " + damage.getMessage()
                        + ". It was not changed. Move it to a safe place.");
    }

    private IOException refusal(DataFolder data, String what) throws IOException {
        Optional<BackupFolder.Backup> newest = Stream.concat(
                        data.lastBackups().orElse(backups).list().stream(), backups.list().stream())
                .findFirst();
        return new IOException(what + "\n"
                + newest.map(backup -> "To go on from the newest backup, of " + backup.takenAt() + ", run:")
                        .orElse("There is no backup in " + backups.path() + ". If you have one elsewhere, run:")
                + "\n  stridelab restore "
                + newest.map(backup -> "\"" + backup.file() + "\"").orElse("FILE")
                + " --data \"" + folder + "\"\nFor a new, empty lab, choose other folders.");
    }
}
