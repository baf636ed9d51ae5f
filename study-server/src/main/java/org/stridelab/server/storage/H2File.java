package org.stridelab.server.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import javax.sql.DataSource;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.springframework.jdbc.datasource.AbstractDataSource;

/** The default database: one H2 file, held open for as long as the server runs. */
final class H2File implements Database {
    static final String USER = "stridelab";

    private static final int MAX_WAIT_S = 60;

    private final Path folder;
    private final CompletableFuture<String> lost = new CompletableFuture<>();

    /** Nobody gets a connection while the file is being replaced. */
    private final ReadWriteLock gate = new ReentrantReadWriteLock();

    private volatile OpenH2File open;
    private boolean closed;

    private H2File(Path folder) throws IOException {
        this.folder = folder;
        open = OpenH2File.of(folder, !Files.exists(fileIn(folder)), lost);
    }

    /** Makes the file if there is none. One that is damaged is left as it is. */
    static H2File open(Path folder) throws IOException {
        return new H2File(folder);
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
        return new AbstractDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                return connect();
            }

            @Override
            public Connection getConnection(String user, String password) throws SQLException {
                return connect();
            }
        };
    }

    @Override
    public Optional<String> trouble() {
        return open.trouble();
    }

    @Override
    public CompletableFuture<String> lost() {
        return lost;
    }

    /** H2 leaves deleted rows where they were, and copies stale bytes into what it writes. Only a new file has none. */
    @Override
    public boolean purge(boolean insist) throws IOException {
        if (Files.getFileStore(folder).getUsableSpace() < Files.size(fileIn(folder))) {
            throw new IOException("the server's disk has no room for a copy of the database");
        }
        // Nobody is kept waiting for a download that has long to go.
        if (!insist && !open.awaitUnused(Duration.ofSeconds(1))) {
            return false;
        }
        gate.writeLock().lock();
        try {
            if (closed || trouble().isPresent() || !(open.awaitUnused(Duration.ofSeconds(insist ? 5 : 1)) || insist)) {
                return false;
            }
            boolean isFresh = false;
            try {
                open.close();
                isFresh = true;
            } finally {
                reopen(isFresh);
            }
            return true;
        } finally {
            gate.writeLock().unlock();
        }
    }

    @Override
    public void close() throws IOException {
        gate.writeLock().lock();
        try {
            closed = true;
            open.close();
        } finally {
            gate.writeLock().unlock();
        }
    }

    private void reopen(boolean isFresh) {
        try {
            open = OpenH2File.of(folder, isFresh, lost);
        } catch (IOException e) {
            lost.complete("The database could not be opened again after an erasure. Start the server again.");
        }
    }

    private Connection connect() throws SQLException {
        try {
            if (!gate.readLock().tryLock(MAX_WAIT_S, TimeUnit.SECONDS)) {
                throw new SQLTransientConnectionException("The database is being written anew after an erasure.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLTransientConnectionException("The server is stopping.", e);
        }
        try {
            return open.connect();
        } finally {
            gate.readLock().unlock();
        }
    }
}
