package org.stridelab.server;

import jakarta.persistence.EntityManagerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;

/** Makes "committed" mean "on the disk" for H2, which otherwise leaves a commit in the system's cache. */
final class SyncingTransactionManager extends JpaTransactionManager {
    private static final long serialVersionUID = 1L;

    private final transient JdbcClient jdbc;

    SyncingTransactionManager(EntityManagerFactory factory, JdbcClient jdbc) {
        super(factory);
        this.jdbc = jdbc;
    }

    @Override
    protected void doCommit(DefaultTransactionStatus status) {
        super.doCommit(status);
        if (!status.isReadOnly()) {
            // The transaction's connection is still bound, so this cannot wait for a free one.
            jdbc.sql("checkpoint sync").update();
        }
    }
}
