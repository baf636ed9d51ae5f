package org.stridelab.analysis.publishing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.Column;
import org.stridelab.analysis.export.DataTable;
import org.stridelab.analysis.export.ExportTable;

/** The tables that are published: those who stayed row by row, and as counts only who they were and who left. */
public final class SharingForm {
    private static final String IDENTIFIERS = """
            study protocol_version cohort participant session position block condition trial attempt practice status counted input_source part
            """;

    /** The other columns would have only the blanks that the view has in place of dates, ids and words. Tables of measures mark their own. */
    private static final Map<ExportTable, String> COLUMNS = Map.of(
            ExportTable.PARTICIPANTS, "order_row order_sequence reached flags",
            ExportTable.RESPONSES,
                    "timing step instrument item answer value corrections time_s exposure_s stopped_trial",
            ExportTable.SCORES, "timing step instrument score value baseline change key_version original_value",
            ExportTable.EXCLUSIONS, "scope instrument cause stop_cause");

    private static final Map<String, String> REWORDED = Map.of(
            "participant", "A label in place of the participant's code.",
            "order_row", "The participant's row of the order table, from 1. Empty if orders are drawn at random.");

    private SharingForm() {}

    /** The long tables, the wide ones, and a codebook for each kind. */
    public static List<DataTable> sheets(PublicCohort everybody) {
        PublicCohort stayed = everybody.ofThoseWhoStayed();
        List<DataTable> sheets = ExportTable.of(stayed.protocols()).stream()
                .filter(table -> table.isOfMeasures() || COLUMNS.containsKey(table))
                .map(table -> sheet(table, stayed))
                .collect(Collectors.toCollection(ArrayList::new));
        sheets.add(demographics(stayed));
        sheets.add(departures(everybody));
        sheets.add(ExportTable.codebookOf(List.copyOf(sheets), stayed.protocols()));
        sheets.addAll(ExportTable.wideSheets(stayed.protocols(), table -> sheet(table, stayed)));
        return sheets;
    }

    /** Of those who stayed. */
    public static DataTable sheet(ExportTable table, PublicCohort data) {
        DataTable whole = table.sheet(data.ofThoseWhoStayed());
        List<String> listed = List.of((IDENTIFIERS + COLUMNS.getOrDefault(table, "")).split("\\s+", -1));
        List<Column> columns = whole.columns().stream()
                .filter(column -> column.kind() == Column.Kind.FACTOR
                        || column.uses().contains(Column.Use.PUBLISHED)
                        || (column.kind() == Column.Kind.OWN && listed.contains(column.key())))
                .map(column -> column.describedAs(REWORDED.getOrDefault(column.key(), column.description())))
                .toList();
        return new DataTable(
                whole.name(),
                columns,
                out -> whole.rows().forEach(row -> {
                    columns.forEach(column -> out.text(row.get(column)));
                    out.endRow();
                }));
    }

    private static DataTable demographics(PublicCohort stayed) {
        List<String> labels =
                stayed.members().stream().map(CohortData.Member::code).toList();
        return new DataTable(
                "demographics",
                Column.allOwn("demographics", "study cohort instrument item answer n mean sd"),
                out -> stayed.demographics(labels)
                        .forEach(tally -> out.text(stayed.study())
                                .text(stayed.cohort().label())
                                .text(tally.instrument())
                                .text(tally.item())
                                .text(tally.answer())
                                .integer(tally.n())
                                .number(tally.mean().orElse(Double.NaN))
                                .number(tally.sd().orElse(Double.NaN))
                                .endRow()));
    }

    private static DataTable departures(PublicCohort everybody) {
        Map<List<String>, List<String>> counts = new TreeMap<>(Comparator.comparing(Object::toString));
        for (CohortData.Member member : everybody.members()) {
            if (member.hasLeft()) {
                List<String> why = List.of(
                        member.status(), member.causeLabel(), member.reached().label());
                counts.computeIfAbsent(why, unused -> new ArrayList<>()).add(member.code());
            }
        }
        return new DataTable(
                "departures",
                Column.allOwn("departures", "study cohort status withdrawal_reason reached n replaced"),
                out -> counts.forEach((why, who) -> {
                    out.text(everybody.study()).text(everybody.cohort().label());
                    why.forEach(out::text);
                    long replaced = who.stream()
                            .map(everybody::history)
                            .filter(PublicCohort.History::replaced)
                            .count();
                    out.integer(who.size()).integer(replaced).endRow();
                }));
    }
}
