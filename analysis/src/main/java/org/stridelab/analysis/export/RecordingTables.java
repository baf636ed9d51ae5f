package org.stridelab.analysis.export;

import java.util.List;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.MissingValues;
import org.stridelab.protocols.recording.Ticks;

/** The tables of events and frames. */
final class RecordingTables {
    private static final List<Channel> CHANNELS = List.of(Channel.values());

    /** By channel, looked up once and not for each of millions of frames. */
    private static final boolean[] IS_FLAG = new boolean[Channel.COUNT];

    static {
        CHANNELS.forEach(channel -> IS_FLAG[channel.index()] = channel.isFlag());
    }

    private RecordingTables() {}

    static List<String> eventColumns(CohortData data) {
        return AttemptColumns.before(
                data, List.of("tick", "time_s", "at_utc", "type", "stage", "x_m", "y_m", "z_m", "detail"));
    }

    /** The columns that come before the named channels, and those. */
    static List<String> frameColumns(CohortData data, List<String> named) {
        List<String> columns = AttemptColumns.before(data, List.of("tick", "time_s", "at_utc"));
        CHANNELS.forEach(channel -> columns.add(channel.column()));
        named.forEach(channel -> columns.add(AttemptColumns.freeName(channel, "channel_", columns::contains)));
        return columns;
    }

    static List<String> namedChannels(List<CohortData.Attempt> attempts) {
        return attempts.stream()
                .flatMap(attempt -> attempt.opening().channels().stream())
                .distinct()
                .toList();
    }

    static void events(CohortData data, CsvRows csv) {
        AttemptColumns prefix = new AttemptColumns(data, csv);
        for (CohortData.Attempt attempt : data.attempts()) {
            TrialClock clock = new TrialClock(attempt.opening());
            data.forEachEvent(attempt, event -> {
                prefix.beginRow(attempt)
                        .integer(event.tick())
                        .number(event.timeS())
                        .time(clock.utcMillis(clock.microsOf(event)))
                        .text(event.type());
                (event.stage() == 0 ? csv.missing() : csv.integer(event.stage()))
                        .number(event.x())
                        .number(event.y())
                        .number(event.z())
                        .text(event.detail())
                        .endRow();
            });
        }
    }

    static void frames(CohortData data, CsvRows csv) {
        List<CohortData.Attempt> attempts = data.attempts();
        List<String> named = namedChannels(attempts);
        AttemptColumns prefix = new AttemptColumns(data, csv);
        for (CohortData.Attempt attempt : attempts) {
            int[] places = named.stream()
                    .mapToInt(attempt.opening().channels()::indexOf)
                    .toArray();
            byte[] identifiers = prefix.beginRow(attempt).takeCells();
            TrialClock clock = new TrialClock(attempt.opening());
            MissingValues missing = new MissingValues(attempt.opening().channels());
            data.forEachChunk(
                    attempt,
                    chunk -> clock.forEachFrame(chunk, (tick, micros, frame) -> {
                        csv.cells(identifiers)
                                .scaled(tick, 0)
                                .scaled(TrialClock.micros(Ticks.seconds(tick)), 6)
                                .time(clock.utcMillis(micros));
                        write(frame, places, missing, csv);
                    }));
        }
    }

    private static void write(Frame frame, int[] namedPlaces, MissingValues missing, CsvRows csv) {
        for (int channel = 0; channel < Channel.COUNT; channel++) {
            int stored = frame.stored(channel);
            if (IS_FLAG[channel]) {
                csv.flag(stored != 0);
            } else if (missing.isMissing(frame, channel)) {
                csv.missing();
            } else {
                csv.scaled(stored, Frame.DECIMAL_PLACES);
            }
        }
        for (int place : namedPlaces) {
            if (place < 0 || missing.isMissing(frame, Channel.COUNT + place)) {
                csv.missing();
            } else {
                csv.scaled(frame.stored(Channel.COUNT + place), Frame.DECIMAL_PLACES);
            }
        }
        csv.endRow();
    }
}
