package org.stridelab.analysis.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The table of participants. */
final class ParticipantTable {
    /** These follow the roster's columns, so that scripts find those in their places. */
    static final List<String> LAST =
            List.of("consent_version", "consented_at", "replaces", "consent_protocol_version", "reached");

    private ParticipantTable() {}

    static void write(CohortData data, CsvRows csv) {
        List<CohortData.Member> participants = data.members();
        List<String> between = between(data, participants);
        List<String> details = details(participants);
        for (CohortData.Member participant : participants) {
            csv.text(participant.code())
                    .text(data.cohort().label())
                    .text(participant.status())
                    .text(data.study())
                    .time(participant.enrolledAt());
            between.forEach(factor -> csv.text(groupLevels(participant).getOrDefault(factor, "")));
            CohortData.Order order = participant.order();
            if (order == null) {
                csv.missing().missing();
            } else {
                (order.row() == 0 ? csv.missing() : csv.integer(order.row()))
                        .text(String.join(" > ", order.conditions()));
            }
            csv.text(participant.causeLabel());
            Map<String, String> cells = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            cells.putAll(participant.details());
            details.forEach(detail -> csv.text(cells.getOrDefault(detail, "")));
            CohortData.Standing standing = data.standing(participant.code());
            csv.text(standing.consentVersion());
            (standing.consentedAt() == null ? csv.missing() : csv.time(standing.consentedAt()))
                    .text(standing.replaces());
            (standing.consentedAt() == null ? csv.missing() : csv.integer(standing.consentProtocolVersion()))
                    .text(participant.reached().label())
                    .endRow();
        }
    }

    static List<String> columns(CohortData data, List<CohortData.Member> participants) {
        List<String> columns = new ArrayList<>(List.of("participant", "cohort", "status", "study", "enrolled_at"));
        columns.addAll(between(data, participants));
        columns.addAll(List.of("order_row", "order_sequence", "withdrawal_reason"));
        List<String> last = LAST.stream()
                .map(name -> AttemptColumns.freeName(name, "participant_", data.factors()::contains))
                .toList();
        for (String detail : details(participants)) {
            // Factors count as taken too, since analysts join this table to the others.
            columns.add(AttemptColumns.freeName(
                    detail,
                    "roster_",
                    name -> Stream.of(columns, data.factors(), last)
                            .flatMap(List::stream)
                            .anyMatch(name::equalsIgnoreCase)));
        }
        columns.addAll(last);
        return columns;
    }

    private static List<String> between(CohortData data, List<CohortData.Member> participants) {
        return data.factors().stream()
                .filter(factor ->
                        participants.stream().anyMatch(one -> groupLevels(one).containsKey(factor)))
                .toList();
    }

    private static List<String> details(List<CohortData.Member> participants) {
        // One roster's "Age" is the next one's "age".
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return participants.stream()
                .flatMap(one -> one.details().keySet().stream())
                .filter(seen::add)
                .toList();
    }

    private static Map<String, String> groupLevels(CohortData.Member participant) {
        CohortData.Order order = participant.order();
        return order == null ? Map.of() : order.groupLevels();
    }
}
