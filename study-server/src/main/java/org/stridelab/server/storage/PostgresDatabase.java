package org.stridelab.server.storage;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * A PostgreSQL database, tested every second on a connection of its own. When it stops answering, the connections in
 * use are cut, so that no request waits for it. A time limit on each would also end queries that are merely long.
 */
final class PostgresDatabase implements Database {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresDatabase.class);

    /**
     * A commit must be on the disk, whatever the database's default. A server that loses its power holds its locks until
     * PostgreSQL misses it, which by default takes two hours, or 15 minutes with a reply under way.
     */
    private static final String SETTINGS = "select set_config('synchronous_commit', 'on', false)"
            + " where current_setting('synchronous_commit') = 'off';"
            + " set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 2;"
            + " set tcp_user_timeout = '20s'; set lock_timeout = '30s'";

    private static final int CONNECTIONS = 16;
    private static final int MAX_SILENCE_S = 3;
    private static final Optional<String> GONE =
            Optional.of("The database does not answer. Check that PostgreSQL runs; the server then goes on by itself.");

    private final PostgresAddress address;
    private final HikariDataSource pool;
    private final Set<Connection> lent = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "postgres-watch");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable Connection probe;
    private volatile Optional<String> trouble = Optional.empty();

    @SuppressWarnings("FutureReturnValueIgnored")
    PostgresDatabase(PostgresAddress address) {
        this.address = address;
        pool = Pools.of(address.url(), CONNECTIONS);
        pool.setDataSourceProperties(address.credentials());
        pool.setConnectionInitSql(SETTINGS);
        // The detail of an error quotes the row, and so would put people's data into the log.
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        watch.scheduleWithFixedDelay(this::probe, 0, 500, TimeUnit.MILLISECONDS);
    }

    @Override
    public DataSource connections() {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                lent.add(connection);
                return connection;
            }
        };
    }

    @Override
    public Optional<String> trouble() {
        return trouble;
    }

    @Override
    public Optional<String> test() {
        return trouble.or(() -> CompletableFuture.supplyAsync(() -> trouble.or(this::probe), watch)
                .join());
    }

    /** It can always come back. */
    @Override
    public CompletableFuture<String> lost() {
        return new CompletableFuture<>();
    }

    @Override
    public void close() {
        watch.execute(this::dropProbe);
        watch.shutdown();
        pool.close();
    }

    private Optional<String> probe() {
        try {
            if (probe == null) {
                probe = address.connect(MAX_SILENCE_S);
                probe.setNetworkTimeout(Runnable::run, MAX_SILENCE_S * 1000);
            }
            try (Statement statement = probe.createStatement()) {
                statement.execute("select 1");
            }
            if (trouble.isPresent()) {
                LOG.warn("The database answers again.");
            }
            trouble = Optional.empty();
        } catch (SQLException e) {
            if (trouble.isEmpty()) {
                LOG.error("The database at {} does not answer ({}).", address, e.getMessage());
            }
            trouble = GONE;
            dropProbe();
        }
        lent.removeIf(this::isBackOrCut);
        return trouble;
    }

    private boolean isBackOrCut(Connection connection) {
        try {
            if (trouble.isPresent()) {
                connection.abort(Runnable::run);
            }
            return trouble.isPresent() || connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    private void dropProbe() {
        JdbcUtils.closeConnection(probe);
        probe = null;
    }
}
