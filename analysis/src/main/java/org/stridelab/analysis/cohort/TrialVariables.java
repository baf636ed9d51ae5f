package org.stridelab.analysis.cohort;

import static org.stridelab.analysis.cohort.Variable.Worst.HIGHEST;
import static org.stridelab.analysis.cohort.Variable.Worst.LOWEST;
import static org.stridelab.analysis.cohort.Variable.Worst.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.stridelab.analysis.export.ExportTable;
import org.stridelab.analysis.export.Glossary;
import org.stridelab.analysis.export.LapSetUps;
import org.stridelab.analysis.measures.Measure;
import org.stridelab.protocols.settings.Settings;

/** The measures of trials as variables. */
public final class TrialVariables {
    private record Entry(Measure measure, String family, String words, boolean count, Variable.Worst worst) {}

    private static final String TRAVEL = "Travel";
    private static final String DOCKING = "Docking";
    private static final String EQUIPMENT = "Pauses and equipment";

    private static final List<Entry> ENTRIES = List.of(
            new Entry(Measure.TIME_S, TRAVEL, "lap time", false, HIGHEST),
            new Entry(Measure.TRAVEL_TIME_S, TRAVEL, "travel time", false, HIGHEST),
            new Entry(Measure.COINS, TRAVEL, "coin count", true, LOWEST),
            new Entry(Measure.RESPAWNS, TRAVEL, "respawn count", true, HIGHEST),
            new Entry(Measure.COLLISIONS, TRAVEL, "collision count", true, HIGHEST),
            new Entry(Measure.DISTANCE_M, TRAVEL, "distance", false, HIGHEST),
            new Entry(Measure.PATH_DEVIATION_M, TRAVEL, "path deviation", false, HIGHEST),
            new Entry(Measure.JUMPS, TRAVEL, "jump count", true, UNKNOWN),
            new Entry(Measure.TELEPORTS, TRAVEL, "teleport count", true, UNKNOWN),
            new Entry(Measure.PACER_DISTANCE_M, TRAVEL, "distance to the pacer", false, HIGHEST),
            new Entry(Measure.PACER_LEAD_M, TRAVEL, "lead of the pacer", false, HIGHEST),
            new Entry(Measure.DOCKING_POSITION_ERROR_M, DOCKING, "docking position error", false, HIGHEST),
            new Entry(Measure.DOCKING_ANGLE_ERROR_DEG, DOCKING, "docking angle error", false, HIGHEST),
            new Entry(Measure.DOCKING_COURSE_ERROR_M, DOCKING, "docking course error", false, HIGHEST),
            new Entry(Measure.DOCKING_TIME_S, DOCKING, "docking time", false, HIGHEST),
            new Entry(Measure.DOCKINGS, DOCKING, "docking count", true, LOWEST),
            new Entry(Measure.PAUSES, EQUIPMENT, "pause count", true, HIGHEST),
            new Entry(Measure.PAUSED_S, EQUIPMENT, "time paused", false, HIGHEST),
            new Entry(Measure.TRACKING_LOSSES, EQUIPMENT, "tracking loss count", true, HIGHEST),
            new Entry(Measure.TRACKING_LOST_S, EQUIPMENT, "time untracked", false, HIGHEST),
            new Entry(Measure.LATE_FRAMES, EQUIPMENT, "late frame count", true, HIGHEST));

    private TrialVariables() {}

    /** Whether the lap's value may stand beside the sample's other laps. */
    public static boolean isComparable(Lap lap, Measure measure, boolean teleportMixed) {
        return !(measure == Measure.COINS && teleportMixed) || lap.attempt().areCoinsComparable();
    }

    /** Whether teleport was one technique among others. */
    public static boolean isTeleportMixed(Sample sample) {
        return sample.laps()
                        .filter(Lap::isMeasured)
                        .map(lap -> lap.attempt().areCoinsComparable())
                        .distinct()
                        .count()
                > 1;
    }

    /** Those that any counted trial has a value of. */
    public static List<Variable> of(Sample sample) {
        List<Part> parts = partsOf(sample);
        return ENTRIES.stream()
                .flatMap(entry -> parts.stream().map(part -> variable(entry, part, parts)))
                .filter(variable -> !variable.readings().isEmpty())
                .toList();
    }

    /** The laps that are the same measure. None while no lap counts. */
    public static List<Part> partsOf(Sample sample) {
        LapSetUps setUps = sample.setUps();
        return Part.of(
                sample,
                sample.data().attempts().stream()
                        .filter(attempt -> !attempt.trial().practice())
                        .map(attempt -> new Part.Row(attempt.session(), setUps.partOf(attempt), attempt.counted()))
                        .toList(),
                (part, lap) -> part.includes(setUps.partOf(lap.attempt())));
    }

    private static Variable variable(Entry entry, Part part, List<Part> parts) {
        List<Lap> counted =
                part.sample().people().stream().flatMap(Person::counted).toList();
        boolean teleportMixed = isTeleportMixed(part.sample());
        String column = entry.measure().column();
        boolean narrowed = entry.measure() == Measure.COINS && teleportMixed;
        return Variable.of(
                new Variable.Name(
                        column,
                        entry.family(),
                        entry.words(),
                        Glossary.unit(column),
                        narrowed
                                ? "Coins taken. Teleport's laps are left out, since it takes coins only where it lands."
                                : meaningOf(entry.measure())),
                new Variable.Kind(true, entry.count(), entry.worst()),
                new Variable.Origin(
                        Optional.of(entry.measure()),
                        ExportTable.TRIALS,
                        column,
                        new TreeMap<>(narrowed ? Map.of("coins_comparable", "true") : Map.of())),
                readings(entry.measure(), counted, teleportMixed),
                List.of(),
                new Variable.Basis(
                        part, parts, (person, levels) -> excuse(entry, part.sample(), person, levels), List.of()));
    }

    private static Optional<String> excuse(Entry entry, Sample sample, Person person, Map<String, String> levels) {
        if (sample.lapsElsewhere(person).stream()
                        .anyMatch(lap ->
                                lap.attempt().counted() && lap.trial().levels().equals(levels))
                && person.laps().stream()
                        .noneMatch(
                                lap -> lap.isMeasured() && lap.trial().levels().equals(levels))) {
            return Optional.of(Part.ELSEWHERE);
        }
        List<Settings> planned = sample.plannedSettings(person, levels);
        return !planned.isEmpty() && planned.stream().noneMatch(settings -> hasTaskOf(entry, settings))
                ? Optional.of("had no such task")
                : Optional.empty();
    }

    private static boolean hasTaskOf(Entry entry, Settings settings) {
        boolean ofPacer = entry.measure() == Measure.PACER_DISTANCE_M || entry.measure() == Measure.PACER_LEAD_M;
        return ofPacer
                ? settings.flag("pacer.enabled")
                : !entry.family().equals(DOCKING) || settings.number(LapSetUps.DOCKING_COUNT) > 0;
    }

    private static List<Reading> readings(Measure measure, List<Lap> counted, boolean teleportMixed) {
        List<Reading> readings = new ArrayList<>(counted.size());
        for (Lap lap : counted) {
            OptionalDouble value = lap.measures().trial().get(measure);
            if (value.isPresent() && isComparable(lap, measure, teleportMixed)) {
                readings.add(new Reading(
                        lap.participant(), lap.trial().levels(), lap.trial().position(), value.getAsDouble()));
            }
        }
        return readings;
    }

    /** The glossary's words lean on the column before, so those that cannot stand alone have their own here. */
    private static String meaningOf(Measure measure) {
        return switch (measure) {
            case TIME_S -> "From the first banner to the last, docking included and pauses not.";
            case TRAVEL_TIME_S -> "The lap time without the time spent docking.";
            case COINS -> "Coins taken in a lap.";
            case JUMPS, TELEPORTS, DOCKINGS, PAUSES -> "How many there were in a lap.";
            case DOCKING_POSITION_ERROR_M -> "The mean over a lap's dockings of the distance to the target.";
            case DOCKING_ANGLE_ERROR_DEG -> "The mean over a lap's dockings of the angle to the target.";
            case DOCKING_COURSE_ERROR_M -> "The mean over a lap's dockings of the original course's score.";
            case DOCKING_TIME_S -> "The mean over a lap's dockings of the time from Start to Done.";
            case PAUSED_S -> "The total length of a lap's pauses.";
            case TRACKING_LOST_S -> "The time in which the head's or a hand's tracking was lost.";
            case PACER_LEAD_M -> "The mean distance along the road by which the pacer was ahead.";
            default -> Glossary.meaning("trials", measure.column()).orElse("");
        };
    }
}
