package org.stridelab.protocols.world;

import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import java.util.List;
import java.util.Optional;

/**
 * A valid world without a road: a floor, with solids and zones on it.
 *
 * @param json the world's file on one line
 */
public record OpenWorld(String name, String json, String sha256, SceneryStyle scenery, Floor floor, Start start, List<Solid> solids, List<Zone> zones) implements World {

    /** Where the feet begin; {@code yaw} is in radians, 0 toward -z and positive to the left. */
    public record Start(double x, double y, double z, double yaw) {}

    /** The volume is where it is when the trial begins, and the colour is 0xRRGGBB. */
    public record Solid(String name, Volume volume, int colour, TimedPath path) {}

    public record Zone(String name, Volume volume) {}

    /** What lies this little above or below the feet is stepped on. */
    public static final double STEP_M = 0.3;

    /** The highest surface at a place that is at most a step above {@code y}, without moving solids; else minus infinity. */
    public double groundY(double x, double y, double z) {
        double groundY = y + STEP_M >= 0 && floor.insideM(x, z) >= 0 ? 0 : Double.NEGATIVE_INFINITY;
        for (Solid solid : solids) {
            if (!solid.path.moves() && solid.volume.distanceM(x, z) == 0 && solid.volume.topY(x, z) <= y + STEP_M) {
                groundY = Math.max(groundY, solid.volume.topY(x, z));
            }
        }
        return groundY;
    }

    /** The lowest height of the floor, the start, or a solid's base anywhere on its path. */
    public double lowestY() {
        return solids.stream().flatMap(solid -> solid.path.stops().stream()).mapToDouble(TimedPath.Stop::y)
                .reduce(floor.exists() ? Math.min(0, start.y) : start.y, Math::min);
    }

    /** Whether nothing bears the start, so that people hover, and nobody falls. */
    public boolean isForFlight() {
        return !floor.exists() && groundY(start.x, start.y, start.z) < start.y - STEP_M;
    }

    /** Why nobody can be at a place with {@code roomM} around them, such as "lies off the floor"; empty if they can. */
    public Optional<String> objectionTo(double x, double y, double z, double roomM) {
        for (Solid solid : solids) {
            Volume volume = solid.volume;
            if (!solid.path.moves() && volume.distanceM(x, z) <= roomM && volume.topY(x, z) > y + STEP_M && volume.y() < y + 1.7) {
                return Optional.of(volume.distanceM(x, z) > 0
                        ? "lies within " + Decimals.format(roomM) + " m of the solid " + Wording.quote(solid.name)
                        : "lies inside the solid " + Wording.quote(solid.name) + ", whose top is at y = " + Decimals.format(volume.topY(x, z), 2));
            }
        }
        double groundY = groundY(x, y, z);
        return groundY >= y - STEP_M || isForFlight()
                ? Optional.empty()
                : Optional.of(Double.isInfinite(groundY) ? "lies off the floor" : "lies in the air, above ground at y = " + Decimals.format(groundY, 2));
    }

@Override public WorldMap map() { return OpenWorldMap.of(this); }

    @Override
    public String summary() {
        return floor.inWords() + ", " + solids.size() + (solids.size() == 1 ? " solid" : " solids");
    }
}
