package org.stridelab.runtime.tasks.chase;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.task.Trial;

/** The ring's way through a phase's timed points. Its places are on the ground, or for the head if it leads through the air. */
final class Way {
    /** {@code alongM} is the length of the way up to it. */
    record Stop(double timeS, Vector3dc place, double alongM) {}

    /** Where somebody is beside the way. The offset is positive to the right, and NaN where the way only rises or sinks. */
    record Beside(double alongM, double offsetM) {}

    private static final double EYE_HEIGHT_M = 1.6;
    private static final double MAX_SPEED_MPS = 30;
    private static final double PROBE_M = 0.25;
    /** Bounds the time that the check of a very long way takes. */
    private static final int MAX_PROBES = 20_000;
    /** Where the way meets itself, somebody is on the stretch that is nearer to the ring along it. A metre of that weighs this much. */
    private static final double WEIGHT_OF_LAG = 0.05;

    private final World world;
    private final List<Stop> stops = new ArrayList<>();
    private final boolean inAir;
    private final Vector3d stretch = new Vector3d();
    private final Vector3d toPlace = new Vector3d();

    /** Throws what is wrong with the list itself, whatever the world is like. */
    Way(Trial trial, Landing start) {
        world = trial.world();
        List<Settings> entries = trial.phase().list("points");
        List<Vector3dc> places = new ArrayList<>();
        Vector3dc at = isAloft(start.point()) ? start.point().add(0, EYE_HEIGHT_M, 0, new Vector3d()) : start.point();
        double yaw = start.yaw();
        for (Settings entry : entries) {
            requireWellFormed(entries, places.size());
            yaw += entry.has("turnDeg") ? Math.toRadians(entry.number("turnDeg")) : 0;
            Vector3d place = entry.has("x")
                    ? new Vector3d(entry.number("x"), at.y(), entry.number("z"))
                    : Rotations.yaw(yaw)
                            .transform(new Vector3d(0, 0, entry.has("lengthM") ? -entry.number("lengthM") : 0))
                            .add(at);
            place.y = entry.has("y") ? entry.number("y") : isAloft(at) ? at.y() : groundAlong(at, place);
            boolean moved = Vector2d.distance(at.x(), at.z(), place.x, place.z) > 0.01;
            yaw = moved ? Rotations.yawOf(place.x - at.x(), place.z - at.z()) : yaw;
            places.add(place);
            at = place;
        }
        inAir = trial.technique().flies() && places.stream().anyMatch(this::isAloft);
        for (int index = 0; index < places.size(); index++) {
            Vector3dc place = places.get(index);
            add(
                    entries.get(index).number("timeS"),
                    inAir && !isAloft(place) ? place.add(0, EYE_HEIGHT_M, 0, new Vector3d()) : place);
        }
        if (stops.size() < 2 || lengthM() < 0.1) {
            throw new IllegalArgumentException("The ring needs at least two points, 0.1 m or more apart.");
        }
    }

    List<Stop> stops() {
        return stops;
    }

    boolean isInAir() {
        return inAir;
    }

    double endS() {
        return stops.get(stops.size() - 1).timeS();
    }

    double lengthM() {
        return stops.get(stops.size() - 1).alongM();
    }

    double topSpeedMps() {
        return IntStream.range(1, stops.size())
                .mapToDouble(this::speedMps)
                .max()
                .orElseThrow();
    }

    /** Throws where nobody could be, at a point or between two. */
    void requireFree() {
        for (int index = 0; index < stops.size(); index++) {
            require(stops.get(index).place(), "Point " + (index + 1));
        }
        double probeM = Math.max(PROBE_M, lengthM() / MAX_PROBES);
        for (int end = 1; end < stops.size(); end++) {
            Vector3dc from = stops.get(end - 1).place();
            Vector3dc to = stops.get(end).place();
            Vector3d at = new Vector3d(from);
            for (double doneM = probeM; doneM < from.distance(to); doneM += probeM) {
                double lastY = at.y;
                from.lerp(to, doneM / from.distance(to), at);
                at.y = inAir ? at.y : groundOr(at.x, lastY, at.z);
                require(at, "The way from point " + end + " to point " + (end + 1));
            }
        }
    }

    /** How far along the way the ring is, at a time since it set off. */
    double alongM(double timeS) {
        int end = 1;
        while (end < stops.size() - 1 && stops.get(end).timeS() < timeS) {
            end++;
        }
        Stop from = stops.get(end - 1);
        return Math.min(lengthM(), from.alongM() + Math.max(0, timeS - from.timeS()) * speedMps(end));
    }

    /** The place that lies this far along it, on the straight line between two points. Past its ends the way goes on. */
    Vector3d placeAt(double alongM, Vector3d dest) {
        int end = 0;
        for (int next = 1; next < stops.size() && (end == 0 || stops.get(end).alongM() < alongM); next++) {
            end = lengthM(next) > 0 ? next : end;
        }
        Stop from = stops.get(end - 1);
        return from.place().lerp(stops.get(end).place(), (alongM - from.alongM()) / lengthM(end), dest);
    }

    /** The height of the ground for a ring that was at the height {@code y}, which it keeps where there is none. */
    double groundOr(double x, double y, double z) {
        double groundY = world.groundY(x, y, z);
        return Double.isFinite(groundY) ? groundY : y;
    }

    /** The way goes on past its ends, so that being behind its start is lag and no offset. */
    Beside beside(Vector3dc place, double ringM) {
        double least = Double.POSITIVE_INFINITY;
        double alongM = 0;
        double offsetM = 0;
        for (int end = 1; end < stops.size(); end++) {
            Stop from = stops.get(end - 1);
            Stop to = stops.get(end);
            if (lengthM(end) > 0) {
                measured(to.place().sub(from.place(), stretch)).div(lengthM(end));
                double aheadM = measured(place.sub(from.place(), toPlace)).dot(stretch);
                double onM = Math.max(
                        from.alongM() == 0 ? Double.NEGATIVE_INFINITY : 0,
                        Math.min(to.alongM() == lengthM() ? Double.POSITIVE_INFINITY : lengthM(end), aheadM));
                double cost =
                        toPlace.fma(-onM, stretch).length() + WEIGHT_OF_LAG * Math.abs(from.alongM() + onM - ringM);
                if (cost < least) {
                    least = cost;
                    alongM = from.alongM() + onM;
                    double rightM =
                            (stretch.x * toPlace.z - stretch.z * toPlace.x) / Vector2d.length(stretch.x, stretch.z);
                    offsetM = onM == aheadM || Double.isNaN(rightM)
                            ? rightM
                            : Math.copySign(Vector2d.length(toPlace.x, toPlace.z), rightM);
                }
            }
        }
        return new Beside(alongM, offsetM);
    }

    /** Takes the height out of a difference of places, unless the way leads through the air. */
    Vector3d measured(Vector3d difference) {
        return difference.mul(1, inAir ? 1 : 0, 1);
    }

    private void add(double timeS, Vector3dc place) {
        Stop last = stops.isEmpty() ? new Stop(0, place, 0) : stops.get(stops.size() - 1);
        stops.add(new Stop(
                timeS,
                place,
                last.alongM() + measured(place.sub(last.place(), stretch)).length()));
        if (stops.size() > 1 && speedMps(stops.size() - 1) > MAX_SPEED_MPS) {
            throw refusal(
                    stops.size() - 1,
                    "makes the ring faster than the limit of " + Decimals.format(MAX_SPEED_MPS) + " m/s");
        }
    }

    private double lengthM(int end) {
        return stops.get(end).alongM() - stops.get(end - 1).alongM();
    }

    private double speedMps(int end) {
        return lengthM(end) / (stops.get(end).timeS() - stops.get(end - 1).timeS());
    }

    /** The height at which somebody arrives who goes straight there, up any ramp or stairs. */
    private double groundAlong(Vector3dc from, Vector3dc to) {
        int probes = (int) Math.min(MAX_PROBES / 100, Math.ceil(from.distance(to) / PROBE_M));
        double y = from.y();
        for (int probe = 1; probe <= probes; probe++) {
            from.lerp(to, (double) probe / probes, toPlace);
            y = groundOr(toPlace.x, y, toPlace.z);
        }
        return y;
    }

    private boolean isAloft(Vector3dc place) {
        return place.y() > world.groundY(place.x(), place.y(), place.z()) + World.STEP_M;
    }

    private void require(Vector3dc place, String what) {
        (inAir
                        ? world.objectionInAir(place.x(), place.y(), place.z(), 0)
                        : world.objectionTo(place.x(), place.y(), place.z(), 0))
                .ifPresent(why -> {
                    throw new IllegalArgumentException(what + " at x = " + Decimals.format(place.x(), 2) + ", z = "
                            + Decimals.format(place.z(), 2) + " " + why + ".");
                });
    }

    private static void requireWellFormed(List<Settings> entries, int index) {
        Settings entry = entries.get(index);
        if (entry.has("x") != entry.has("z")
                || (entry.has("x") && entry.has("lengthM"))
                || (entry.has("turnDeg") && !entry.has("lengthM"))) {
            throw refusal(
                    index,
                    "needs a place (x and z), or a leg (a length, with or without a turn), or neither to stay where it is");
        }
        if (index == 0
                ? entry.number("timeS") != 0
                : entry.number("timeS") <= entries.get(index - 1).number("timeS")) {
            throw refusal(
                    index,
                    index == 0
                            ? "is where the ring waits, so its timeS must be 0"
                            : "needs a timeS that is later than that of the point before it");
        }
    }

    private static IllegalArgumentException refusal(int index, String why) {
        return new IllegalArgumentException("Point " + (index + 1) + " " + why + ".");
    }
}
