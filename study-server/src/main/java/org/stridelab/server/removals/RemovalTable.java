package org.stridelab.server.removals;

import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.server.queries.Sql;

/** The removals that a database knows, in the order in which they were made. */
public record RemovalTable(Sql sql) {
    /** Those that a restored database lacks came after its backup. The first server to start makes them again. */
    public int addLacking(List<Removal> listed) {
        Set<UUID> known = all().stream().map(Removal::id).collect(Collectors.toCollection(HashSet::new));
        List<Removal> lacking =
                listed.stream().filter(removal -> known.add(removal.id())).toList();
        lacking.forEach(removal -> add(removal, false));
        return lacking.size();
    }

    void add(Removal removal, boolean applied) {
        sql.update(
                "insert into removal (id, kind, subject, made_at, journals, applied) values (?, ?, ?, ?, ?, ?)",
                removal.id(),
                removal.kind().name(),
                removal.subject(),
                removal.at(),
                Messages.toText(removal.journals()),
                applied);
    }

    List<Removal> all() {
        return where("true");
    }

    List<Removal> where(String condition, Object... values) {
        return sql.list(
                row -> new Removal(
                        row.getObject(1, UUID.class),
                        Removal.Kind.valueOf(row.getString(2)),
                        row.getString(3),
                        Sql.instant(row, "made_at").truncatedTo(ChronoUnit.SECONDS),
                        List.of(Messages.read(row.getString(5), Removal.Journal[].class))),
                "select id, kind, subject, made_at, journals from removal where " + condition + " order by number",
                values);
    }

    long count() {
        return sql.find(Long.class, "select count(*) from removal").orElseThrow();
    }

    /** False if another server has been quicker. */
    boolean markApplied(Removal removal) {
        return sql.update("update removal set applied = true where id = ? and not applied", removal.id()) > 0;
    }
}
