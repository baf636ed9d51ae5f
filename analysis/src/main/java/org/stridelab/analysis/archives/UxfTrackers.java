package org.stridelab.analysis.archives;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.measures.Pose;
import org.stridelab.protocols.recording.Channel;

/** The files that UXF keeps for each trial: a tracker for each object, and the events. */
record UxfTrackers(List<String> names, Zip zip) {
    /** In the order of {@link UxfObjects#names}. */
    private static final List<Channel> POSES =
            List.of(Channel.HEAD_X_M, Channel.LEFT_X_M, Channel.RIGHT_X_M, Channel.RIG_X_M);

    /** A file that is begun with its first row, since UXF has none for a tracker without rows. */
    private final class Rows {
        private final String path;
        private final List<String> header;
        private @Nullable CsvRows csv;

        Rows(String path, String... header) {
            this.path = path;
            this.header = List.of(header);
        }

        CsvRows next(double seconds) {
            if (csv == null) {
                try {
                    csv = new CsvRows(zip.begin(path), false);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                csv.row(header);
            }
            return csv.scaled(Math.round(seconds * 1e6), 6);
        }

        /** Returns the file's path, or nothing. */
        String finish() throws IOException {
            if (csv == null) {
                return "";
            }
            csv.finish();
            return path;
        }
    }

    List<String> locationColumns() {
        return Stream.concat(names.stream().map(name -> name + "_movement"), Stream.of("events"))
                .map(name -> name + "_location_0")
                .toList();
    }

    /** Returns the values of the {@link #locationColumns}. The frames are read anew for each object, and never held. */
    List<String> write(Run run, String folder, int trial, double startS) throws IOException {
        String ending = String.format(Locale.ROOT, "_T%03d.csv", trial);
        List<String> locations = new ArrayList<>();
        for (int object = 0; object < POSES.size(); object++) {
            Channel first = POSES.get(object);
            int trackedBy = first.trackedBy().map(Channel::index).orElse(-1);
            String path = folder + "trackers/" + names.get(object) + "_movement" + ending;
            Rows rows = new Rows(path, "time", "pos_x", "pos_y", "pos_z", "rot_x", "rot_y", "rot_z");
            run.forEachFrame((frame, seconds) -> {
                if (trackedBy < 0 || frame.stored(trackedBy) != 0) {
                    CsvRows csv = rows.next(startS + seconds);
                    for (long millionths : Pose.inWorld(frame, first).inUnity()) {
                        csv.scaled(millionths, 6);
                    }
                    csv.endRow();
                }
            });
            locations.add(rows.finish());
        }
        Rows events = new Rows(
                folder + "other/events" + ending, "time", "type", "stage", "pos_x", "pos_y", "pos_z", "detail");
        run.forEachEvent((event, seconds) ->
                events.next(startS + seconds).event(event, -event.z()).endRow());
        locations.add(events.finish());
        return locations;
    }
}
