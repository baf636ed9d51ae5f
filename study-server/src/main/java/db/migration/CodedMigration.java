package db.migration;

import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.stridelab.server.queries.Sql;

/** A migration that SQL alone cannot express. Flyway's own base class would want its version in the class's name. */
abstract class CodedMigration implements JavaMigration {
    private final int version;
    private final String description;

    CodedMigration(int version, String description) {
        this.version = version;
        this.description = description;
    }

    abstract void migrate(Sql sql);

    @Override
    public void migrate(Context context) {
        migrate(Sql.on(context.getConnection()));
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion(Integer.toString(version));
    }

    @Override
    public String getDescription() {
        return description;
    }

    @Override
    public Integer getChecksum() {
        return 0;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }
}
