package org.stridelab.server.storage;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** An empty schema in a PostgreSQL database, so that a benchmark never touches a lab's tables. Closing drops it. */
public record ScratchSchema(PostgresAddress database, String name) implements Closeable {
    /** Empty unless the variables name a PostgreSQL database. */
    public static Optional<ScratchSchema> in(Map<String, String> environment) throws IOException {
        Optional<PostgresAddress> named = PostgresAddress.namedIn(environment);
        if (named.isEmpty()) {
            return Optional.empty();
        }
        named.get().requireUsable();
        ScratchSchema schema = new ScratchSchema(
                named.get(), "stridelab_bench_" + UUID.randomUUID().toString().substring(0, 8));
        schema.run("create schema " + schema.name);
        return Optional.of(schema);
    }

    /** The variables that put a server into it. Of a setting that a URL has twice, the last holds. */
    public Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL",
                        database.url() + (database.url().contains("?") ? "&" : "?") + "currentSchema=" + name,
                "SPRING_DATASOURCE_USERNAME", database.user(),
                "SPRING_DATASOURCE_PASSWORD", database.password());
    }

    @Override
    public void close() throws IOException {
        run("drop schema if exists " + name + " cascade");
    }

    private void run(String sql) throws IOException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IOException("The database at " + database + " refused to " + sql + ": " + e.getMessage(), e);
        }
    }
}
