package org.stridelab.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.support.TransactionTemplate;
import org.stridelab.server.Api;

/** Several writers who add to every table in each transaction, and change a row as heartbeats do. It can run as a program. */
final class Scribbler {
    static final int TABLES = 4;

    private Scribbler() {}

    /** Prints the number of each transaction when it is acknowledged, until it is killed. */
    public static void main(String[] arguments) throws Exception {
        write(H2File.open(Path.of(arguments[0])), Integer.parseInt(arguments[1]), 100_000, System.out::println);
    }

    static void write(Database database, int first, int count, IntConsumer acknowledged) {
        DataSource connections = database.connections();
        JdbcClient jdbc = JdbcClient.create(connections);
        IntStream.range(0, TABLES)
                .forEach(table -> jdbc.sql(
                                "create table if not exists t" + table + " (n integer primary key, content varbinary)")
                        .update());
        jdbc.sql("create table if not exists pulse (n integer primary key, content varbinary)")
                .update();
        TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(connections));
        AtomicInteger next = new AtomicInteger(first);
        Api.atOnce(12, writer -> {
            for (int number = next.getAndIncrement(); number < first + count; number = next.getAndIncrement()) {
                int row = number;
                transaction.executeWithoutResult(status -> IntStream.range(0, TABLES)
                        .forEach(table -> jdbc.sql("insert into t" + table + " values (?, ?)")
                                .params(row, contentOf(row, table))
                                .update()));
                acknowledged.accept(row);
                jdbc.sql(Database.MAY_BE_LOST + "merge into pulse values (?, ?)")
                        .params(writer, contentOf(row, 1))
                        .update();
            }
            return writer;
        });
    }

    /** The transactions that a database has. Each must be whole, with its content, and none of its rows locked. */
    static List<Integer> read(Connection connection) {
        JdbcClient jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        Set<List<Integer>> tables = new HashSet<>();
        for (int number = 0; number < TABLES; number++) {
            int table = number;
            tables.add(jdbc.sql("select n, content from t" + table + " order by n for update nowait")
                    .query((row, index) -> {
                        assertThat(Arrays.equals(row.getBytes(2), contentOf(row.getInt(1), table)))
                                .as("the content of row %d", row.getInt(1))
                                .isTrue();
                        return row.getInt(1);
                    })
                    .list());
        }
        assertThat(tables).hasSize(1);
        return tables.iterator().next();
    }

    /** Some span several blocks, in which H2 itself would notice no damage. */
    private static byte[] contentOf(int row, int table) {
        Random chance = new Random(31L * row + table);
        byte[] content = new byte[table == 0 && row % 10 == 0 ? 14_000 : 100 + chance.nextInt(600)];
        chance.nextBytes(content);
        return content;
    }
}
