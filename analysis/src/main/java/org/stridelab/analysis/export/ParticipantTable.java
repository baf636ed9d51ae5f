package org.stridelab.analysis.export;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The table of participants. */
record ParticipantTable(CohortData data, List<String> between, List<String> details) {
    static DataTable sheet(CohortData data) {
        List<String> between = data.factors().stream()
                .filter(factor ->
                        data.members().stream().anyMatch(one -> one.group().containsKey(factor)))
                .toList();
        // One roster's "Age" is the next one's "age".
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> details = data.members().stream()
                .flatMap(one -> one.details().keySet().stream())
                .filter(seen::add)
                .toList();
        TableColumns columns = new TableColumns("participants", data)
                .own("", "participant cohort status study enrolled_at")
                .factors(between)
                .own("", "order_row order_sequence withdrawal_reason")
                .own("participant", "consent_version consented_at replaces consent_protocol_version reached flags");
        details.forEach(
                name -> columns.add("roster", Column.text(Column.Kind.ROSTER, name, "A column of the roster.")));
        ParticipantTable table = new ParticipantTable(data, between, details);
        return columns.sheet(out -> {
            Map<String, List<Flag>> flags = data.flags();
            data.members()
                    .forEach(participant ->
                            table.write(participant, flags.getOrDefault(participant.code(), List.of()), out));
        });
    }

    private void write(CohortData.Member participant, List<Flag> flags, RowWriter out) {
        out.text(participant.code()).text(data.cohort().label()).text(participant.status());
        out.text(data.study()).time(participant.enrolledAt());
        between.forEach(factor -> out.text(participant.group().getOrDefault(factor, "")));
        CohortData.Order order = participant.order();
        if (order == null) {
            out.missing().missing();
        } else {
            out.place(order.row()).text(String.join(" > ", order.conditions()));
        }
        out.text(participant.causeLabel());
        CohortData.Consent consent = participant.consent();
        if (consent == null) {
            out.missing().missing().text(participant.replaces()).missing();
        } else {
            out.text(consent.version()).time(consent.at());
            out.text(participant.replaces()).integer(consent.protocolVersion());
        }
        out.text(participant.reached().label());
        out.text(flags.stream().map(flag -> flag.kind().label()).collect(Collectors.joining("+")));
        Map<String, String> cells = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        cells.putAll(participant.details());
        details.forEach(detail -> out.text(cells.getOrDefault(detail, "")));
        out.endRow();
    }
}
