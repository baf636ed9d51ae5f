package db.migration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.LoggerFactory;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.server.participants.RosterCells;
import org.stridelab.server.queries.Sql;

/** Judges the roster columns that were imported as exported, and moves the private ones among the contact details. */
public final class PrivateColumnsMigration extends CodedMigration {
    private record Row(UUID id, Map<String, String> exported, Map<String, String> contact) {}

    public PrivateColumnsMigration() {
        super(14, "private columns");
    }

    @Override
    void migrate(Sql sql) {
        sql.list(String.class, "select id from study").forEach(study -> judge(sql, study));
    }

    private static void judge(Sql sql, String study) {
        List<Row> rows = sql.list(
                row -> new Row(
                        row.getObject(1, UUID.class),
                        RosterCells.fromJson(row.getString(2)),
                        RosterCells.fromJson(row.getString(3))),
                "select p.id, p.details, coalesce(c.details, '{}') from participant p"
                        + " left join participant_contact c on c.participant_id = p.id where p.study_id = ? order by p.number",
                study);
        List<String> personal = new ArrayList<>();
        RosterCells.byHeading(rows.stream().map(Row::exported).toList())
                .forEach((heading, cells) -> PrivacyGuess.ofColumn(heading, cells)
                        .ifPresent(why -> {
                            personal.add(heading);
                            LoggerFactory.getLogger(RosterCells.class)
                                    .warn(
                                            "The roster column \"{}\" of the study {} is no longer exported, because {}."
                                                    + " The study's Participants page can export it again.",
                                            heading,
                                            study,
                                            why);
                        }));
        for (Row row : rows) {
            int before = row.exported.size();
            personal.forEach(heading -> RosterCells.move(heading, row.exported, row.contact));
            if (row.exported.size() < before) {
                sql.update("update participant set details = ? where id = ?", RosterCells.toJson(row.exported), row.id);
                sql.update("delete from participant_contact where participant_id = ?", row.id);
                sql.update(
                        "insert into participant_contact (participant_id, details) values (?, ?)",
                        row.id,
                        RosterCells.toJson(row.contact));
            }
        }
    }
}
