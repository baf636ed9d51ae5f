package org.stridelab.server.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.MVStoreTool;

/** The default database: one H2 file, held open for as long as the server runs. */
final class H2File implements Database {
    static final String USER = "stridelab";

    /** Each writer keeps its own while it waits for the disk, and all who wait share one sync. */
    private static final int CONNECTIONS = 48;

    private final Path folder;
    private final Connection held;
    private final Saver saver;
    private final HikariDataSource pool;

    private H2File(Path folder) throws SQLException, IOException {
        this.folder = folder;
        Path real = folder.toRealPath();

        held = connectFirst(GuardedFiles.prefix(), folder);
        saver = new Saver(storeOf(held), () -> GuardedFiles.whyUnwritable(real));
        pool = Pools.of(urlOf(GuardedFiles.prefix(), folder), USER, "", CONNECTIONS);
    }

    /** Makes the file if there is none. One that is damaged is left as it is. */
    static H2File open(Path folder) throws IOException {
        String file = GuardedFiles.prefix() + fileIn(folder);
        try {
            if (Files.exists(fileIn(folder))) {
                CheckedFile.open(folder).close();
                CommitSearch.settle(file);
            }
            return new H2File(folder);
        } catch (SQLException | MVStoreException e) {
            throw new IOException("The database in " + folder + " cannot be opened: " + e.getMessage(), e);
        }
    }

    /** H2's trace file would quote people's data. */
    static String urlOf(String prefix, Path folder) {
        return "jdbc:h2:" + prefix + folder.resolve("stridelab")
                + ";DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=30000;MAX_COMPACT_TIME=0;TRACE_LEVEL_FILE=0;QUERY_CACHE_SIZE=64"
                + ";AUTO_COMPACT_FILL_RATE=0";
    }

    /** With any delay, H2 would start a thread that saves in mid-transaction. */
    static Connection connectFirst(String prefix, Path folder) throws SQLException {
        return DriverManager.getConnection(urlOf(prefix, folder) + ";WRITE_DELAY=0", USER, "");
    }

    static Path fileIn(Path folder) {
        return folder.resolve("stridelab" + Constants.SUFFIX_MV_FILE);
    }

    static MVStore storeOf(Connection connection) throws SQLException {
        return ((SessionLocal) connection.unwrap(JdbcConnection.class).getSession())
                .getDatabase()
                .getStore()
                .getMvStore();
    }

    @Override
    public DataSource connections() {
        return new OneWriter(pool, saver);
    }

    @Override
    public Optional<String> trouble() {
        return saver.trouble();
    }

    @Override
    public CompletableFuture<String> lost() {
        return saver.lost();
    }

    /** Compacting drops what was deleted. It seals whatever it copies, so the file is checked first. */
    @Override
    public void close() throws IOException {
        if (!saver.stop()) {
            throw new IOException("The database cannot be written, so its file is left as a kill would leave it.");
        }
        pool.close();
        String file = GuardedFiles.prefix() + fileIn(folder);
        try (held;
                Statement statement = held.createStatement()) {
            statement.execute("shutdown");
            CheckedFile.open(folder).close();
            MVStoreTool.compact(file, true);
        } catch (SQLException | IOException | RuntimeException e) {
            MVStoreTool.compactCleanUp(file);
            throw new IOException("The database was not compacted: " + e.getMessage(), e);
        }
    }
}
