package org.stridelab.server.removals;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.stridelab.protocols.messages.Messages;

/** The removals that a database knows, in the order in which they were made. */
public final class RemovalTable {
    private final JdbcClient jdbc;

    public RemovalTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Those that a restored database lacks came after its backup. The first server to start makes them again. */
    public int addLacking(List<Removal> listed) {
        Set<UUID> known = all().stream().map(Removal::id).collect(Collectors.toCollection(HashSet::new));
        List<Removal> lacking =
                listed.stream().filter(removal -> known.add(removal.id())).toList();
        lacking.forEach(removal -> add(removal, false));
        return lacking.size();
    }

    void add(Removal removal, boolean applied) {
        jdbc.sql("insert into removal (id, kind, subject, made_at, journals, applied) values (?, ?, ?, ?, ?, ?)")
                .params(
                        removal.id(),
                        removal.kind().name(),
                        removal.subject(),
                        removal.at().atOffset(ZoneOffset.UTC),
                        Messages.toText(removal.journals()),
                        applied)
                .update();
    }

    List<Removal> all() {
        return where("true");
    }

    List<Removal> where(String condition, Object... values) {
        return jdbc.sql("select id, kind, subject, made_at, journals from removal where " + condition
                        + " order by number")
                .params(values)
                .query((row, index) -> new Removal(
                        row.getObject(1, UUID.class),
                        Removal.Kind.valueOf(row.getString(2)),
                        row.getString(3),
                        row.getObject(4, OffsetDateTime.class).toInstant().truncatedTo(ChronoUnit.SECONDS),
                        List.of(Messages.read(row.getString(5), Removal.Journal[].class))))
                .list();
    }

    long count() {
        return jdbc.sql("select count(*) from removal").query(Long.class).single();
    }

    /** False if another server has been quicker. */
    boolean markApplied(Removal removal) {
        return jdbc.sql("update removal set applied = true where id = ? and not applied")
                        .param(removal.id())
                        .update()
                > 0;
    }
}
