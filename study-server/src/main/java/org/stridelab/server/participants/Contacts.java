package org.stridelab.server.participants;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.tables.Table;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Audit;
import org.stridelab.server.web.Edit;
import org.stridelab.server.web.Refusal;

/** Participants' contact details, which are stored apart so that no export can reach them. */
@Service
record Contacts(Participants participants, Sql sql, JdbcTemplate batches, Audit audit) {
    record Field(String label, String value) {}

    private static final List<String> USUAL = List.of("Name", "E-mail", "Phone");
    private static final int LONGEST_LABEL = 200;
    private static final int LONGEST_VALUE = 2000;

    Map<String, String> of(Participant participant) {
        String query = "select details from participant_contact where participant_id = ?";
        return sql.find(String.class, query, participant.id())
                .map(RosterCells::fromJson)
                .orElse(Map.of());
    }

    Map<UUID, Map<String, String>> ofStudy(String study) {
        return sql.map(UUID.class, row -> RosterCells.fromJson(row.getString(2)), """
                select c.participant_id, c.details from participant_contact c
                join participant p on p.id = c.participant_id where p.study_id = ?
                """, study);
    }

    /** What a form offers: the stored details, those of the usual ones that are missing, and one without a label. */
    static List<Field> form(Map<String, String> stored) {
        List<Field> fields = new ArrayList<>();
        stored.forEach((label, value) -> fields.add(new Field(label, value)));
        for (String usual : USUAL) {
            if (stored.keySet().stream()
                    .noneMatch(label -> Table.plainHeading(label).contains(Table.plainHeading(usual)))) {
                fields.add(new Field(usual, ""));
            }
        }
        fields.add(new Field("", ""));
        return fields;
    }

    /** What is wrong with the fields, by their place among them. */
    static Map<Integer, String> problems(List<Field> fields) {
        Map<Integer, String> problems = new TreeMap<>();
        Set<String> labels = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int at = 0; at < fields.size(); at++) {
            Field field = fields.get(at);
            if (field.value().isBlank()) {
                continue;
            }
            if (field.label().isBlank() || field.label().length() > LONGEST_LABEL) {
                problems.put(at, "Say what kind of detail this is, in at most " + LONGEST_LABEL + " characters.");
            } else if (!labels.add(field.label().strip())) {
                problems.put(at, "There is a detail " + Wording.quote(field.label()) + " already.");
            } else if (field.value().length() > LONGEST_VALUE || (field.label() + field.value()).contains("\0")) {
                problems.put(at, "A detail is plain text of at most " + LONGEST_VALUE + " characters.");
            }
        }
        return problems;
    }

    /** The values by their labels. */
    static Map<String, String> byLabel(List<Field> fields) {
        Map<String, String> details = new LinkedHashMap<>();
        fields.stream()
                .filter(field -> !field.value().isBlank())
                .forEach(field -> details.put(field.label().strip(), field.value()));
        return details;
    }

    /** A detail that was emptied is removed. */
    void save(String study, String code, Edit edit) {
        sql.inTransaction(() -> {
            Participant participant = participants.lock(study, code);
            if (participant.status() == Participant.Status.ERASED) {
                throw Refusal.conflict(participant.code() + " was erased, so nothing more is stored about them.");
            }
            Map<String, String> stored = of(participant);
            Map<String, String> details = edit.onto(stored);
            details.values().removeIf(String::isEmpty);
            if (!details.equals(stored)) {
                replace(participant.id(), details);
                audit.record("Changed the contact details", study, participant.code());
            }
        });
    }

    @EventListener
    void forget(Erasure erasure) {
        replace(erasure.participant(), Map.of());
    }

    void replace(UUID participant, Map<String, String> details) {
        sql.update("delete from participant_contact where participant_id = ?", participant);
        add(Map.of(participant, details));
    }

    void add(Map<UUID, Map<String, String>> details) {
        batches.batchUpdate(
                "insert into participant_contact (participant_id, details) values (?, ?)",
                details.entrySet().stream()
                        .filter(own -> !own.getValue().isEmpty())
                        .map(own -> new Object[] {own.getKey(), RosterCells.toJson(own.getValue())})
                        .toList());
    }
}
