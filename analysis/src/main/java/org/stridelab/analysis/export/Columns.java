package org.stridelab.analysis.export;

import org.stridelab.analysis.measures.StudyMeasures;

import java.util.Set;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.study.Factor;

/** Gives the long tables' columns their meanings, from the glossary and the study's versions. */
final class Columns {
    private Columns() {}

    static List<Column> of(String table, CohortData data, List<String> names) {
        List<String> factors = data.factors();
        return names.stream()
                .map(name -> factors.contains(name) ? factor(data, name) : Column.own(table, name))
                .toList();
    }

    static List<Column> ofParticipants(CohortData data) {
        List<String> names = ParticipantTable.columns(data, data.members());
        int first = names.indexOf("withdrawal_reason") + 1;
        int last = names.size() - ParticipantTable.LAST.size();
        List<Column> columns = new ArrayList<>(of("participants", data, names.subList(0, first)));
        names.subList(first, last)
                .forEach(name -> columns.add(
                        new Column(name, Column.Kind.ROSTER, "", Column.Type.TEXT, "", "A column of the roster.", "", Set.of())));
        columns.addAll(of("participants", data, names.subList(last, names.size())));
        return columns;
    }

    /** The values of the column "type" are the events that the study's descriptors describe. */
    static List<Column> ofEvents(CohortData data) {
        String types = Messages.toText(new StudyMeasures(data.protocols()).events());
        return of("events", data, RecordingTables.eventColumns(data)).stream()
                .map(column -> column.key().equals("type")
                        ? new Column(column.name(), column.kind(), column.key(), column.type(), "", column.description(), types, Set.of())
                        : column)
                .toList();
    }

    /** With {@code declared}, also the channels that the study's techniques declare and no trial has recorded yet. */
    static List<Column> ofFrames(CohortData data, boolean declared) {
        // A later version's description holds.
        Map<String, Descriptor.OwnChannel> channels = new LinkedHashMap<>();
        data.protocols().stream()
                .flatMap(study -> Codebook.techniquesOf(study).stream())
                .flatMap(technique -> technique.channels().stream())
                .forEach(channel -> channels.put(channel.name(), channel));
        List<String> named = Stream.concat(
                        RecordingTables.namedChannels(data.attempts()).stream(),
                        declared ? channels.keySet().stream() : Stream.empty())
                .distinct()
                .toList();
        List<String> names = RecordingTables.frameColumns(data, named);
        int common = names.size() - named.size();
        List<Column> columns = new ArrayList<>(of("frames", data, names.subList(0, common)));
        for (int index = 0; index < named.size(); index++) {
            Descriptor.OwnChannel channel = channels.get(named.get(index));
            Column known = Column.own("frames", names.get(common + index));
            columns.add(new Column(
                    known.name(),
                    Column.Kind.CHANNEL,
                    named.get(index),
                    Column.Type.NUMBER,
                    channel == null ? known.unit() : channel.unit(),
                    channel == null ? known.description() : channel.description(), "", Set.of()));
        }
        return columns;
    }

    private static Column factor(CohortData data, String name) {
        List<String> levels = data.protocols().stream()
                .flatMap(study -> study.design().factors().stream())
                .filter(factor -> factor.name().equals(name))
                .flatMap(factor -> factor.levels().stream())
                .map(Factor.Level::name)
                .distinct()
                .toList();
        return new Column(
                name,
                Column.Kind.FACTOR,
                "",
                Column.Type.TEXT,
                "",
                "The level of the factor " + name + ".",
                Messages.toText(levels), Set.of());
    }
}
