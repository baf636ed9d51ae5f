package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Setting;
import org.stridelab.protocols.settings.TechniqueDescriptor;
import org.stridelab.protocols.study.Factor;
import org.stridelab.protocols.study.Study;

/** The meaning and unit of every column, and the techniques, settings and questionnaires of every version of the study. */
final class Codebook {
    private static final List<String> COLUMNS =
            List.of("table", "name", "protocol_version", "unit", "description", "values");

    private final CohortData data;
    private final CsvRows csv;
    private final List<Study> versions;
    private final List<String> factors;

    /** By name; a later version's description holds. */
    private final Map<String, TechniqueDescriptor.OwnChannel> channels = new LinkedHashMap<>();

    private Codebook(CohortData data, CsvRows csv) {
        this.data = data;
        this.csv = csv;
        versions = data.protocols();
        factors = data.factors();
        versions.stream()
                .flatMap(study -> techniquesOf(study).stream())
                .flatMap(technique -> technique.channels().stream())
                .forEach(channel -> channels.put(channel.name(), channel));
    }

    static void write(CohortData data, CsvRows csv) {
        csv.header(COLUMNS);
        Codebook codebook = new Codebook(data, csv);
        codebook.writeParticipants();
        codebook.writeColumns("trials", MeasureTables.trialColumns(data));
        codebook.writeColumns("stages", MeasureTables.stageColumns(data));
        codebook.writeColumns("dockings", MeasureTables.dockingColumns(data));
        codebook.writeColumns("events", RecordingTables.eventColumns(data));
        codebook.writeFrames();
        codebook.writeColumns("responses", ResponseTable.columns(data));
        codebook.writeColumns("scores", ScoreTable.columns(data));
        codebook.writeColumns("notes", NoteTable.columns(data));
        for (int index = 0; index < codebook.versions.size(); index++) {
            codebook.writeProtocol(index + 1, codebook.versions.get(index));
            new QuestionCodes(csv, index + 1).write(codebook.versions.get(index));
        }
    }

    private void writeParticipants() {
        List<String> columns = ParticipantTable.columns(data, data.members());
        int own = columns.indexOf("withdrawal_reason") + 1;
        writeColumns("participants", columns.subList(0, own));
        int last = columns.size() - ParticipantTable.LAST.size();
        columns.subList(own, last)
                .forEach(column -> row("participants", column, "", "", "A column of the roster.", ""));
        writeColumns("participants", columns.subList(last, columns.size()));
    }

    /** A declared channel is listed before the first trial has recorded it, and so before the frames table has it. */
    private void writeFrames() {
        List<String> named = Stream.concat(
                        RecordingTables.namedChannels(data.attempts()).stream(), channels.keySet().stream())
                .distinct()
                .toList();
        List<String> columns = RecordingTables.frameColumns(data, named);
        int common = columns.size() - named.size();
        writeColumns("frames", columns.subList(0, common));
        for (int index = 0; index < named.size(); index++) {
            TechniqueDescriptor.OwnChannel channel = channels.get(named.get(index));
            if (channel == null) {
                writeColumn("frames", columns.get(common + index));
            } else {
                row("frames", columns.get(common + index), "", channel.unit(), channel.description(), "");
            }
        }
    }

    private void writeColumns(String table, List<String> columns) {
        columns.forEach(column -> writeColumn(table, column));
    }

    private void writeColumn(String table, String column) {
        if (factors.contains(column)) {
            row(table, column, "", "", "The level of this factor.", levelsOf(column));
        } else {
            // A column whose name was taken has one or more prefixes.
            String plain =
                    column.replaceAll("^(equipment_|measure_|channel_|participant_|response_|score_|note_)+", "");
            row(
                    table,
                    column,
                    "",
                    Glossary.unit(column),
                    Glossary.meaning(table, plain).orElse(""),
                    "");
        }
    }

    private String levelsOf(String name) {
        return Messages.toText(versions.stream()
                .flatMap(study -> study.design().factors().stream())
                .filter(factor -> factor.name().equals(name))
                .flatMap(factor -> factor.levels().stream())
                .map(Factor.Level::name)
                .distinct()
                .toList());
    }

    /** A setting's value is that of the measured trials: one, or an object with one for each condition. */
    private void writeProtocol(int version, Study study) {
        String number = Integer.toString(version);
        List<TechniqueDescriptor> used = techniquesOf(study);
        boolean grabs = used.stream().anyMatch(technique -> technique.name().equals("two-handed-grab"));
        // Two-handed grab shares grab move's settings.
        List<TechniqueDescriptor> unused = study.catalogue().techniques().stream()
                .filter(technique ->
                        !used.contains(technique) && !(grabs && technique.name().equals("grab-move")))
                .toList();
        used.forEach(technique -> row("techniques", technique.name(), number, "", technique.description(), ""));
        List<Step.Trial> measured =
                trialsOf(study).filter(trial -> !trial.practice()).toList();
        for (Setting setting : study.catalogue().settings()) {
            if (unused.stream().anyMatch(technique -> technique.owns(setting.key()))) {
                continue;
            }
            Map<String, String> values = new LinkedHashMap<>();
            measured.forEach(trial -> values.merge(
                    trial.condition(),
                    trial.setup().settings().text(setting.key()),
                    (earlier, later) -> earlier.equals(later) || earlier.endsWith(" then " + later)
                            ? earlier
                            : earlier + " then " + later));
            row(
                    "settings",
                    setting.key(),
                    number,
                    setting.unit(),
                    setting.description(),
                    Set.copyOf(values.values()).size() == 1
                            ? values.values().iterator().next()
                            : Messages.toText(values));
        }
    }

    private static List<TechniqueDescriptor> techniquesOf(Study study) {
        return trialsOf(study)
                .map(trial -> trial.setup().settings().choice(Catalogue.TECHNIQUE))
                .distinct()
                .map(study.catalogue()::technique)
                .toList();
    }

    static Stream<Step.Trial> trialsOf(Study study) {
        return IntStream.range(0, study.design().groups().size())
                .boxed()
                .flatMap(group -> study.stepsFor("", new Assignment(group, 0)).stream())
                .filter(Step.Trial.class::isInstance)
                .map(Step.Trial.class::cast);
    }

    private void row(String... cells) {
        Stream.of(cells).forEach(csv::text);
        csv.endRow();
    }
}
