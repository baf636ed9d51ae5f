package org.stridelab.analysis.archives;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stridelab.analysis.export.CohortData;
import org.stridelab.analysis.export.Column;
import org.stridelab.analysis.export.CsvRows;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.Glossary;
import org.stridelab.analysis.measures.StudyMeasures;
import org.stridelab.analysis.publishing.PublicCohort;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.MissingValues;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.protocols.settings.Measure;

/** The files of one run in Motion-BIDS: its samples, its channels and its events, each with its JSON. */
final class BidsMotion {
    /** A row of the channels file. What is empty is written as n/a. */
    private record Described(
            String name, String component, String type, String point, String units, String space, String description) {}

    private static final List<Channel> CHANNELS = List.of(Channel.values());

    private static final int[] PLACES = CHANNELS.stream()
            .mapToInt(channel -> channel.isFlag() ? 0 : Frame.DECIMAL_PLACES)
            .toArray();
    private static final Map<String, String> POINTS =
            Map.of("head", "head", "left", "left_hand", "right", "right_hand", "rig", "rig");
    private static final Map<String, String> EVENT_COLUMNS = Map.of(
            "stage", "The running part of the phase, such as a stage or a target, from 1; else 0.",
            "x_m", "The body's ground point in the world, to the right.",
            "y_m", "Its height.",
            "z_m", "The same point, backward.",
            "detail", "The event's cause and values, as a JSON object.");

    private final PublicCohort data;
    private final Zip zip;
    private final Map<String, String> eventMeanings;

    /** The techniques' own channels, by name. */
    private final Map<String, Column> named = new HashMap<>();

    BidsMotion(PublicCohort data, Zip zip) {
        this.data = data;
        this.zip = zip;
        eventMeanings = new StudyMeasures(data.protocols()).events();
        ExportTable.FRAMES.sheet(data).columns().stream()
                .filter(column -> column.kind() == Column.Kind.CHANNEL)
                .forEach(column -> named.put(column.key(), column));
    }

    void write(Run run, String stem, String task) throws IOException {
        List<Described> channels = channelsOf(run.attempt().opening());
        writeSamples(run, new MissingValues(run.attempt().opening().channels()), stem);
        zip.json(stem + "_motion.json", sidecar(run, task, channels, run.seconds()));
        CsvRows tsv = CsvRows.tabSeparated(zip.begin(stem + "_channels.tsv"));
        tsv.row(List.of("name", "component", "type", "tracked_point", "units", "reference_frame", "description"));
        for (Described one : channels) {
            tsv.text(one.name()).text(one.component()).text(one.type()).text(one.point());
            tsv.text(one.units()).text(one.space()).text(one.description()).endRow();
        }
        tsv.finish();
        Map<String, Object> spaces = Map.of(
                "tracking",
                space("The tracking space of the room, with y up from its floor."),
                "world",
                space("The virtual world, with y up. A road starts toward -z."));
        zip.json(stem + "_channels.json", Map.of("reference_frame", Map.of("Levels", spaces)));
        writeEvents(run, stem);
    }

    private void writeSamples(Run run, MissingValues missing, String stem) throws IOException {
        CsvRows tsv = CsvRows.tabSeparated(zip.begin(stem + "_motion.tsv"));
        run.forEachFrame((frame, seconds) -> {
            for (int channel = 0; channel < frame.channels(); channel++) {
                if (missing.isMissing(frame, channel)) {
                    tsv.missing();
                } else {
                    tsv.scaled(frame.stored(channel), channel < Channel.COUNT ? PLACES[channel] : Frame.DECIMAL_PLACES);
                }
            }
            tsv.scaled(Math.round(seconds * 1e6), 6).endRow();
        });
        tsv.finish();
    }

    private void writeEvents(Run run, String stem) throws IOException {
        CsvRows tsv = CsvRows.tabSeparated(zip.begin(stem + "_events.tsv"));
        tsv.row(List.of("onset", "duration", "trial_type", "stage", "x_m", "y_m", "z_m", "detail"));
        Map<String, String> types = new TreeMap<>();
        run.forEachEvent((event, seconds) -> {
            types.put(event.type(), eventMeanings.getOrDefault(event.type(), ""));
            tsv.number(seconds).integer(0).event(event, event.z()).endRow();
        });
        tsv.finish();
        Map<String, Object> meanings = new HashMap<>();
        EVENT_COLUMNS.forEach((column, meaning) -> meanings.put(column, Map.of("Description", meaning)));
        meanings.put("trial_type", Map.of("Description", "The kind of event.", "Levels", types));
        zip.json(stem + "_events.json", meanings);
    }

    private List<Described> channelsOf(TrialOpening opening) {
        List<Described> channels = new ArrayList<>();
        CHANNELS.forEach(channel -> channels.add(describe(channel)));
        for (String name : opening.channels()) {
            Column column = named.get(name);
            if (column != null) {
                String meaning = column.description().replace("Empty", "n/a");
                channels.add(new Described(column.name(), "", "MISC", "", column.unit(), "", meaning));
            }
        }
        // A technique's channel cannot have a capital in its name, so this one is free.
        channels.add(new Described("Latency", "", "LATENCY", "", "s", "", "Since the first tick, pauses included."));
        return channels;
    }

    private static Described describe(Channel channel) {
        String name = channel.column();
        String meaning = Glossary.meaning("frames", name).orElse("").replace("Empty", "n/a");
        String[] parts = name.split("_", -1);
        String point = POINTS.getOrDefault(parts[0], "");
        String space = point.equals("rig") ? "world" : "tracking";
        if (name.matches("[a-z]+_[xyz]_m")) {
            return new Described(name, parts[1], "POS", point, "m", space, meaning);
        }
        return name.matches("[a-z]+_q[xyzw]")
                ? new Described(name, "quat_" + parts[1].substring(1), "ORNT", point, "", space, meaning)
                : new Described(name, "", "MISC", point, Measure.unitOf(name), "", meaning);
    }

    private Map<String, Object> sidecar(Run run, String task, List<Described> channels, double seconds) {
        CohortData.Attempt attempt = run.attempt();
        Map<String, Object> sidecar = new HashMap<>();
        sidecar.put("TaskName", task);
        sidecar.put(
                "TaskDescription",
                (data.cohort() == Cohort.SIMULATED ? Readme.SIMULATED + " " : "")
                        + (attempt.trial().practice() ? "A practice" : "A measured") + " " + whatWasDone(attempt)
                        + " in virtual reality"
                        + (attempt.trial().condition().isEmpty()
                                ? "."
                                : ", in the condition " + attempt.trial().condition() + "."));
        sidecar.put("TrackingSystemName", attempt.opening().inputSource());
        sidecar.put("SamplingFrequency", Ticks.PER_SECOND);
        sidecar.put("SamplingFrequencyEffective", Math.round(attempt.frames() / seconds * 1000) / 1000.0);
        sidecar.put("RecordingDuration", Math.round(seconds * 1000) / 1000.0);
        sidecar.put("MotionChannelCount", channels.size());
        sidecar.put("TrackedPointsCount", POINTS.size());
        sidecar.put("MissingValues", "n/a");
        for (String type : List.of("POS", "ORNT", "LATENCY", "Misc")) {
            long count = channels.stream()
                    .map(Described::type)
                    .filter(type::equalsIgnoreCase)
                    .count();
            sidecar.put(type + "ChannelCount", count);
        }
        Map.of(Facts.HEADSET, "ManufacturersModelName", Facts.RUNTIME, "SoftwareVersions")
                .forEach((fact, key) -> {
                    String value = attempt.opening().equipment().get(fact);
                    if (value != null) {
                        sidecar.put(key, value);
                    }
                });
        return sidecar;
    }

    private String whatWasDone(CohortData.Attempt attempt) {
        Catalogue catalogue = data.catalogue(attempt.session());
        TrialSetup setup = attempt.trial().setup();
        if (setup.phases().isEmpty() && setup.sideTasks().isEmpty()) {
            return catalogue.firstTask().name() + " of the course "
                    + attempt.trial().course();
        }
        List<String> tasks = setup.allPhases(catalogue)
                .map(phase -> catalogue
                        .descriptor(phase.task())
                        .map(Descriptor::words)
                        .orElse(phase.task()))
                .toList();
        return "trial of " + Prose.list(tasks) + " in the world "
                + attempt.trial().course();
    }

    /** OpenXR's axes. Orientations are quaternions, which need no order of rotations, but validator 1.15 refuses n/a. */
    private static Map<String, String> space(String description) {
        return Map.of(
                "Description", description, "SpatialAxes", "RSP", "RotationRule", "right-hand", "RotationOrder", "ZXY");
    }
}
