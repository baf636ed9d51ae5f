package db.migration;

import java.util.UUID;
import org.stridelab.server.queries.Sql;

/** Keeps how far an erased participant had got, and records who was given the order of one who had left. */
public final class ReplacementsMigration extends CodedMigration {
    public ReplacementsMigration() {
        super(18, "replacements");
    }

    @Override
    void migrate(Sql sql) {
        sql.update("alter table participant add column reached varchar(20) default '' not null");
        sql.update("""
                        delete from replacement where replaced_id in (select id from participant where withdrawn_at is null)
                        """);
        for (UUID left : sql.list(UUID.class, """
                        select p.id from participant p
                        where p.withdrawn_at is not null and p.stands_for is null
                        and not exists (select 1 from replacement r where r.replaced_id = p.id)
                        and exists (select 1 from participant o where o.study_id = p.study_id
                            and (o.group_index <> p.group_index or o.order_row <> p.order_row))
                        order by p.withdrawn_at
                        """)) {
            sql.update("""
                        insert into replacement (participant_id, replaced_id, protocol_version, group_index, order_row)
                        select o.id, p.id, o.assigned_version, o.group_index, o.order_row from participant p
                        join participant o on o.study_id = p.study_id and o.cohort = p.cohort
                            and o.group_index = p.group_index and o.order_row = p.order_row
                        join study_session s on s.participant_id = o.id and s.number = 1
                        where p.id = ? and s.started_at > p.withdrawn_at and o.stands_for is null
                        and not exists (select 1 from replacement r where r.participant_id = o.id)
                        order by s.started_at limit 1
                        """, left);
        }
    }
}
