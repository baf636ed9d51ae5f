package org.stridelab.analysis.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.MissingValues;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Measure;

/** The tables of events and frames. */
final class RecordingTables {
    private static final List<Channel> CHANNELS = List.of(Channel.values());

    /** By channel, looked up once and not for each of millions of frames. */
    private static final boolean[] IS_FLAG = new boolean[Channel.COUNT];

    static {
        CHANNELS.forEach(channel -> IS_FLAG[channel.index()] = channel.isFlag());
    }

    private RecordingTables() {}

    /** The values of the column "type" are the events that the study's descriptors describe. */
    static DataTable events(CohortData data) {
        String types = Messages.toText(new StudyMeasures(data.protocols()).events());
        return TableColumns.ofAttempts("events", data)
                .own("", "tick time_s at_utc")
                .add("", Column.own("events", "type").holding(types))
                .own("", "stage x_m y_m z_m detail")
                .sheet(out -> writeEvents(data, out));
    }

    /** With {@code declared}, also the channels that the study's techniques declare and no trial has recorded yet. */
    static DataTable frames(CohortData data, boolean declared) {
        // A later version's description holds.
        Map<String, Descriptor.OwnChannel> channels = new LinkedHashMap<>();
        data.protocols().stream()
                .flatMap(study -> Codebook.techniquesOf(study).stream())
                .flatMap(technique -> technique.channels().stream())
                .forEach(channel -> channels.put(channel.name(), channel));
        List<String> ofTechniques = declared ? List.copyOf(channels.keySet()) : List.of();
        // A task's channel is there only where its settings ask for it, so it is not listed ahead.
        data.protocols().stream()
                .flatMap(study -> study.catalogue().tasks().stream())
                .flatMap(task -> task.channels().stream())
                .forEach(channel -> channels.putIfAbsent(channel.name(), channel));
        // A visitor must not be able to add columns of their own.
        Stream<String> recorded = data.attempts().stream()
                .flatMap(attempt -> attempt.opening().channels().stream()
                        .filter(name -> attempt.replay().isBelieved()
                                || channels.containsKey(name)
                                || Glossary.meaning("frames", name).isPresent()));
        List<String> named =
                Stream.concat(recorded, ofTechniques.stream()).distinct().toList();
        TableColumns columns = TableColumns.ofAttempts("frames", data).own("", "tick time_s at_utc");
        CHANNELS.forEach(channel -> columns.own("", channel.column()));
        for (String name : named) {
            Descriptor.OwnChannel channel = channels.get(name);
            String unit = channel == null ? Measure.unitOf(name) : channel.unit();
            String meaning = channel == null ? Glossary.meaning("frames", name).orElse("") : channel.description();
            columns.add(
                    "channel",
                    new Column(name, Column.Kind.CHANNEL, name, Column.Type.NUMBER, unit, meaning, "", Set.of()));
        }
        return columns.sheet(out -> writeFrames(data, named, out));
    }

    private static void writeEvents(CohortData data, RowWriter out) {
        AttemptColumns prefix = new AttemptColumns(data, out);
        for (CohortData.Attempt attempt : data.attempts()) {
            TrialClock clock = new TrialClock(attempt.opening());
            data.forEachEvent(attempt, event -> {
                prefix.beginRow(attempt)
                        .integer(event.tick())
                        .number(event.timeS())
                        .time(clock.utcMillis(clock.microsOf(event)))
                        .event(event, event.z())
                        .endRow();
            });
        }
    }

    private static void writeFrames(CohortData data, List<String> named, RowWriter out) {
        AttemptColumns prefix = new AttemptColumns(data, out);
        for (CohortData.Attempt attempt : data.attempts()) {
            int[] places = named.stream()
                    .mapToInt(attempt.opening().channels()::indexOf)
                    .toArray();
            Runnable beginRow = prefix.beginRow(attempt).takeCells();
            TrialClock clock = new TrialClock(attempt.opening());
            MissingValues missing = new MissingValues(attempt.opening().channels());
            data.forEachChunk(
                    attempt,
                    chunk -> clock.forEachFrame(chunk, (tick, micros, frame) -> {
                        beginRow.run();
                        out.scaled(tick, 0)
                                .scaled(TrialClock.micros(Ticks.seconds(tick)), 6)
                                .time(clock.utcMillis(micros));
                        write(frame, places, missing, out);
                    }));
        }
    }

    private static void write(Frame frame, int[] namedPlaces, MissingValues missing, RowWriter out) {
        for (int channel = 0; channel < Channel.COUNT; channel++) {
            int stored = frame.stored(channel);
            if (IS_FLAG[channel]) {
                out.flag(stored != 0);
            } else if (missing.isMissing(frame, channel)) {
                out.missing();
            } else {
                out.scaled(stored, Frame.DECIMAL_PLACES);
            }
        }
        for (int place : namedPlaces) {
            if (place < 0 || missing.isMissing(frame, Channel.COUNT + place)) {
                out.missing();
            } else {
                out.scaled(frame.stored(Channel.COUNT + place), Frame.DECIMAL_PLACES);
            }
        }
        out.endRow();
    }
}
