package org.stridelab.server.storage;

import com.zaxxer.hikari.HikariDataSource;

/** The connection pool, for either database. */
final class Pools {
    private Pools() {}

    /** A request that gets no connection within seconds is told so, and does not hang. */
    static HikariDataSource of(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);

        pool.setMaximumPoolSize(size);
        pool.setConnectionTimeout(4000);
        pool.setValidationTimeout(1000);
        return pool;
    }
}
