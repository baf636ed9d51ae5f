package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.privacy.PrivacyGuess;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Refusal;

/** A study's stored roster columns, each of which is either exported or private in all cohorts. */
@Service
record RosterColumns(Studies studies, Participants participants, Contacts contacts, Sql sql, Audit audit) {
    /** {@code doubt} is why it is best kept private, or empty. */
    record Column(String heading, boolean exported, String doubt) {}

    private static final int MOVED_AT_A_TIME = 100;
    private static final int JUDGED_FOR_THE_LIST = 100;

    /** Those that these participants have, the private ones first. */
    List<Column> of(String study, List<Participant> shown) {
        Map<UUID, Map<String, String>> stored = contacts.ofStudy(study);
        List<Column> columns = new ArrayList<>();
        List<Map<String, String>> hidden = shown.stream()
                .map(one -> stored.getOrDefault(one.id(), Map.of()))
                .toList();
        RosterCells.byHeading(hidden).forEach((heading, cells) -> {
            List<String> judged = cells.subList(0, Math.min(cells.size(), JUDGED_FOR_THE_LIST));
            columns.add(new Column(
                    heading, false, PrivacyGuess.ofColumn(heading, judged).orElse("")));
        });
        RosterCells.byHeading(shown.stream().map(Participant::details).toList())
                .keySet()
                .forEach(heading -> columns.add(new Column(heading, true, "")));
        return columns;
    }

    /** What earlier rosters have settled, by heading in any letter case: private, or exported against the guess, as a group's is. */
    Map<String, RosterFile.Use> settled(String study) {
        Map<String, RosterFile.Use> settled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        RosterCells.byHeading(exported(study).values()).forEach((heading, cells) -> {
            // One cell is enough doubt only where the import had it too, so somebody chose to export the column.
            if (PrivacyGuess.ofColumn(heading, cells.subList(0, 1)).isPresent()) {
                settled.put(heading, RosterFile.Use.EXPORTED);
            }
        });
        RosterCells.byHeading(contacts.ofStudy(study).values())
                .keySet()
                .forEach(heading -> settled.put(heading, RosterFile.Use.CONTACT));
        studies.current(study)
                .study()
                .design()
                .groups()
                .get(0)
                .levels()
                .keySet()
                .forEach(factor -> settled.put(factor, RosterFile.Use.EXPORTED));
        return settled;
    }

    List<String> notesOn(String study, RosterFile file) {
        return file.notes(studies.current(study).study());
    }

    private Map<UUID, Map<String, String>> exported(String study) {
        return participants.all(study).collect(Collectors.toMap(Participant::id, Participant::details));
    }

    /** It goes in short transactions, for which a Stop need not wait. After a kill the column is still offered, for those who are left. */
    void move(String study, String heading, boolean export) {
        if (!export
                && GivenLevels.factorNamed(studies.current(study).study().design(), heading)
                        .isPresent()) {
            throw Refusal.conflict("The column " + Wording.quote(heading) + RosterGroups.MUST_BE_EXPORTED + ".");
        }
        Map<UUID, Map<String, String>> rows = export ? contacts.ofStudy(study) : exported(study);
        List<UUID> holders = rows.entrySet().stream()
                .filter(row -> RosterCells.spelling(heading, row.getValue()).isPresent())
                .map(Map.Entry::getKey)
                .toList();
        if (holders.isEmpty()) {
            throw Refusal.notFound("No participant has " + (export ? "a private" : "an exported") + " column "
                    + Wording.quote(heading) + ".");
        }
        for (int from = 0; from < holders.size(); from += MOVED_AT_A_TIME) {
            List<UUID> some = holders.subList(from, Math.min(holders.size(), from + MOVED_AT_A_TIME));
            sql.inTransaction(() -> {
                studies.lock(study);
                some.forEach(id -> participants.byId(id).ifPresent(holder -> move(holder, heading, export)));
                if (some.contains(holders.get(0))) {
                    audit.record(
                            "Made the roster column " + Wording.quote(heading) + (export ? " exported" : " private"),
                            study,
                            "");
                }
            });
        }
    }

    private void move(Participant participant, String heading, boolean export) {
        Map<String, String> exported = new LinkedHashMap<>(participant.details());
        Map<String, String> contact = new LinkedHashMap<>(contacts.of(participant));
        RosterCells.move(heading, export ? contact : exported, export ? exported : contact);
        sql.update("update participant set details = ? where id = ?", RosterCells.toJson(exported), participant.id());
        contacts.replace(participant.id(), contact);
    }
}
