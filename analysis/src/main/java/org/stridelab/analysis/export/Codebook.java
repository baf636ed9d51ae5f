package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.study.PrivateItems;
import org.stridelab.protocols.study.Study;

/** The meaning and unit of every column, and the techniques, settings and questionnaires of every version of the study. */
record Codebook(RowWriter out) {
    static final List<Column> COLUMNS =
            Column.allOwn("codebook", "table name protocol_version unit description values type");

    static DataTable sheet(CohortData data) {
        return new DataTable("codebook", COLUMNS, out -> write(data, out));
    }

    private static void write(CohortData data, RowWriter out) {
        Codebook codebook = new Codebook(out);
        for (ExportTable table : ExportTable.of(data.protocols())) {
            if (!table.equals(ExportTable.CODEBOOK)) {
                // A declared channel is listed before the first trial has recorded it, and so before the table has it.
                codebook.writeColumns(
                        table.label(),
                        table.equals(ExportTable.FRAMES)
                                ? RecordingTables.frames(data, true).columns()
                                : table.sheet(data).columns());
            }
        }
        codebook.writeProtocols(data.protocols());
    }

    /** One that describes just these tables and versions. */
    static DataTable of(String name, List<DataTable> sheets, List<Study> versions) {
        return new DataTable(name, COLUMNS, out -> {
            Codebook codebook = new Codebook(out);
            sheets.forEach(sheet -> codebook.writeColumns(sheet.name(), sheet.columns()));
            codebook.writeProtocols(versions);
        });
    }

    private void writeColumns(String table, List<Column> columns) {
        for (Column column : columns) {
            String type = column.type().label();
            out.row(List.of(table, column.name(), "", column.unit(), column.description(), column.values(), type));
        }
    }

    private void writeProtocols(List<Study> versions) {
        PrivateItems privateItems = PrivateItems.of(versions);
        for (int index = 0; index < versions.size(); index++) {
            writeProtocol(index + 1, versions.get(index));
            new QuestionCodes(out, index + 1, privateItems).write(versions.get(index));
        }
    }

    /** A setting's value is that of the measured trials: one, or an object with one for each condition. */
    private void writeProtocol(int version, Study study) {
        String number = Integer.toString(version);
        techniquesOf(study)
                .forEach(technique ->
                        out.row(List.of("techniques", technique.name(), number, "", technique.description(), "", "")));
        List<Step.Trial> measured =
                study.trials().filter(trial -> !trial.practice()).toList();
        Set<String> used = new StudyMeasures(List.of(study)).used();
        Set<String> inLists = study.variedInLists();
        Catalogue catalogue = study.catalogue();
        for (Setting setting : catalogue.settings()) {
            // One technique may work with another's settings.
            if (catalogue.descriptors().stream()
                            .anyMatch(owner -> owner.owns(setting.key()) && !used.contains(owner.name()))
                    && (catalogue.ownerOf(setting.key()).isEmpty()
                            || measured.stream()
                                    .noneMatch(trial -> catalogue.applies(
                                            setting.key(), trial.setup().settings())))) {
                continue;
            }
            Map<String, String> values = new LinkedHashMap<>();
            measured.forEach(trial -> (trial.listed() != null && inLists.contains(setting.key())
                            ? List.of("by the trial's list")
                            : valuesOf(setting.key(), trial.setup()))
                    .forEach(value -> values.merge(
                            trial.condition(),
                            value,
                            (earlier, later) -> earlier.equals(later) || earlier.endsWith(" then " + later)
                                    ? earlier
                                    : earlier + " then " + later)));

            boolean alike = Set.copyOf(values.values()).size() == 1;
            String value = alike ? values.values().iterator().next() : Messages.toText(values);
            out.row(List.of("settings", setting.key(), number, setting.unit(), setting.description(), value, ""));
        }
    }

    /** Those that its phases give, or else the trial's, if it has one. */
    private static List<String> valuesOf(String key, TrialSetup setup) {
        List<String> own = Stream.concat(setup.phases().stream(), setup.sideTasks().stream())
                .map(Phase::settings)
                .filter(settings -> settings.has(key))
                .map(settings -> settings.text(key))
                .toList();
        return own.isEmpty() && setup.settings().has(key)
                ? List.of(setup.settings().text(key))
                : own;
    }

    static List<Descriptor> techniquesOf(Study study) {
        return study.trials()
                .map(trial -> trial.setup().settings().choice(Catalogue.TECHNIQUE))
                .distinct()
                .map(study.catalogue()::technique)
                .toList();
    }
}
