package org.stridelab.server.audit;

import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.server.participants.BackupEraser;
import org.stridelab.server.participants.Erasure;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.StudyRemoval;

/** Adds entries and finds them, the newest first. Nothing deletes one, and only an erasure or the removal of its study changes one. */
@Service
record AuditLog(Sql sql, Clock clock) {
    private static final int BATCH = 2000;

    private static final String COLUMNS =
            "id, happened_at as at, kind, username, via, address, what, study_id as study, participant";

    void add(Entry.Kind kind, Entry.Actor by, String what, String study, String participant) {
        sql.inTransaction(() -> sql.update(
                "insert into audit_entry (happened_at, kind, username, via, address, what, study_id, participant)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?)",
                clock.instant(),
                kind.name(),
                by.username(),
                by.via().name(),
                fit(by.address(), 80),
                fit(what, 400),
                fit(study, 60),
                fit(participant, 80)));
    }

    @EventListener
    void forget(Erasure erasure) {
        sql
                .list(String.class, "select distinct participant from audit_entry where study_id = ?", erasure.study())
                .stream()
                .filter(erasure::replaces)
                .forEach(typed -> sql.update(
                        "update audit_entry set participant = ? where study_id = ? and participant = ?",
                        erasure.codeAfter(),
                        erasure.study(),
                        typed));
    }

    /** Else a new study with that id, which may be another team's, would show these entries as its own. */
    @EventListener
    void setApart(StudyRemoval removal) {
        sql.update(
                "update audit_entry set study_id = ? where study_id = ?",
                removal.study() + " (removed)",
                removal.study());
    }

    long count(Search search, ZoneId zone) {
        Map<String, Object> conditions = search.conditions(zone);
        Object[] values = conditions.values().toArray();
        return sql.find(Long.class, select("count(*)", conditions), values).orElseThrow();
    }

    List<Entry> page(Search search, ZoneId zone, long skipped, int size) {
        return read(search.conditions(zone), skipped, size);
    }

    /** In batches, so that a long log needs no more memory than a short one. */
    void forEach(Search search, ZoneId zone, Consumer<Entry> reader) {
        Map<String, Object> conditions = search.conditions(zone);
        for (List<Entry> batch = read(conditions, 0, BATCH); !batch.isEmpty(); batch = read(conditions, 0, BATCH)) {
            batch.forEach(reader);
            conditions.put("id < ?", batch.get(batch.size() - 1).id());
        }
    }

    private List<Entry> read(Map<String, Object> conditions, long skipped, int size) {
        String query = select(COLUMNS, conditions) + " order by id desc limit " + size + " offset " + skipped;
        return sql.list(Entry.class, query, conditions.values().toArray());
    }

    private static String select(String columns, Map<String, Object> conditions) {
        String where = conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions.keySet());
        return "select " + columns + " from audit_entry" + where;
    }

    /** Whatever a request holds, its entry must be stored: odd text is no way to stay out of the log. */
    private static String fit(String text, int most) {
        String line = text.replaceAll("[\\p{Cc}\\p{Cf}]", " ").strip();
        return line.length() <= most ? line : line.substring(0, most - 1).replaceAll("\\p{Cs}", "") + "…";
    }

    static final class InBackups implements BackupEraser {
        @Override
        public String table() {
            return "audit_entry";
        }

        @Override
        public void erase(Row row, List<Person> erased) {
            erased.stream()
                    .map(Person::erasure)
                    .filter(person ->
                            person.study().equals(row.get("study_id")) && person.replaces(row.get("participant")))
                    .forEach(person -> row.set("participant", person.codeAfter()));
        }
    }
}
