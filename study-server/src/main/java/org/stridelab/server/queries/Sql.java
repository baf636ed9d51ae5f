package org.stridelab.server.queries;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

/** Runs a statement in one call. The values fill its question marks, and a time may be an {@link Instant}. */
@Component
public record Sql(JdbcClient jdbc, TransactionTemplate transactions) {
    /** Makes a value of the row at hand. */
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** On one connection, which stays open. It takes no part in a transaction that Spring is running. */
    public static Sql on(Connection connection) {
        DataSource only = new SingleConnectionDataSource(connection, true);
        return new Sql(JdbcClient.create(only), new TransactionTemplate(new JdbcTransactionManager(only)));
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    /** Returns how many rows it changed. */
    public int update(String statement, @Nullable Object... values) {
        return statement(statement, values).update();
    }

    /** The type is that of the only column, or a record whose components are named like the columns. */
    public <T> List<T> list(Class<T> type, String query, Object... values) {
        return statement(query, values).query(type).list();
    }

    public <T> List<T> list(Reader<T> reader, String query, Object... values) {
        return statement(query, values).query((row, index) -> reader.read(row)).list();
    }

    /** The first row. */
    public <T> Optional<T> find(Class<T> type, String query, Object... values) {
        return list(type, query, values).stream().findFirst();
    }

    public <T> Optional<T> find(Reader<T> reader, String query, Object... values) {
        return list(reader, query, values).stream().findFirst();
    }

    public boolean exists(String query, Object... values) {
        return find(row -> true, query, values).isPresent();
    }

    /** The rows by their first column. Of those with the same key, the last holds. */
    public <K, V> Map<K, V> map(Class<K> key, Reader<V> reader, String query, Object... values) {
        Map<K, V> rows = new HashMap<>();
        statement(query, values).query(row -> {
            rows.put(row.getObject(1, key), reader.read(row));
        });
        return rows;
    }

    /** Does the work in the running transaction, or in a new one. For records, which cannot be {@code @Transactional}. */
    public void inTransaction(Runnable work) {
        transactions.executeWithoutResult(status -> work.run());
    }

    public <T> T inTransaction(Supplier<T> work) {
        return Objects.requireNonNull(transactions.execute(status -> work.get()));
    }

    /** Reads all tables as they were at one moment. */
    public <T> T atOneMoment(Supplier<T> reading) {
        TransactionTemplate oneMoment =
                new TransactionTemplate(Objects.requireNonNull(transactions.getTransactionManager()));
        // At any lower level H2 shows each table as it was when that table was first read.
        oneMoment.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);
        oneMoment.setReadOnly(true);
        return Objects.requireNonNull(oneMoment.execute(status -> reading.get()));
    }

    /** For what takes a lock, or relies on its caller's. */
    public void requireTransaction() {
        Assert.state(TransactionSynchronizationManager.isActualTransactionActive(), "No transaction is running");
    }

    public JdbcClient.StatementSpec statement(String text, @Nullable Object... values) {
        JdbcClient.StatementSpec statement = jdbc.sql(text);
        for (Object value : values) {
            statement = statement.param(value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
        }
        return statement;
    }
}
