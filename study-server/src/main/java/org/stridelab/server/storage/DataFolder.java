package org.stridelab.server.storage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.stridelab.protocols.files.BadInputException;

/** A server's own folder. It remembers the lab that it was used for, so that a lost database is not taken for a new lab. */
final class DataFolder {
    private static final String MARK = "lab.properties";
    private static final String BACKUPS = "backups";
    private static final String POSTGRES = "postgres";

    private final Path path;
    private final Properties mark = new Properties();

    DataFolder(Path path) throws IOException {
        this.path = path;
        if (path.toString().contains(";")) {
            throw new BadInputException(path.toString(), "the data folder's path must not hold ;");
        }
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new BadInputException(path.toString(), "the data folder is a file");
        }
        if (Files.exists(path.resolve(MARK))) {
            try (InputStream in = Files.newInputStream(path.resolve(MARK))) {
                mark.load(in);
            }
        }
    }

    boolean hasHeldALab() {
        return Files.exists(path.resolve(MARK)) || Files.exists(path.resolve(LastCommit.FILE));
    }

    /** The PostgreSQL database that a server in this folder has last used. */
    Optional<String> postgres() {
        return Optional.ofNullable(mark.getProperty(POSTGRES));
    }

    Optional<BackupFolder> lastBackups() {
        return Optional.ofNullable(mark.getProperty(BACKUPS)).map(path::resolve).map(BackupFolder::new);
    }

    void remember(BackupFolder backups, Optional<PostgresAddress> postgres) throws IOException {
        Map<Object, Object> before = Map.copyOf(mark);
        // A copy of this folder must point at its own backups.
        mark.setProperty(
                BACKUPS,
                (backups.path().startsWith(path) ? path.relativize(backups.path()) : backups.path()).toString());
        postgres.ifPresent(address -> mark.setProperty(POSTGRES, address.toString()));
        if (!mark.equals(before)) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            mark.store(text, "A Stridelab server has used this folder.");
            PrivateFiles.replace(path.resolve(MARK), text.toByteArray());
        }
    }
}
