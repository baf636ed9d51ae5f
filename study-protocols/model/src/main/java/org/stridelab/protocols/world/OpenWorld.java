package org.stridelab.protocols.world;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Wording;

/**
 * A valid world without a road: a floor, with solids and zones on it.
 *
 * @param json the world's file on one line
 */
public record OpenWorld(
        String name,
        String json,
        String sha256,
        SceneryStyle scenery,
        Floor floor,
        Start start,
        SolidGrid grid,
        List<Zone> zones)
        implements World {
    /** Where the feet begin; {@code yaw} is in radians, 0 toward -z and positive to the left. */
    public record Start(double x, double y, double z, double yaw) {}

    /** The volume is where it is when the trial begins, and the colour is 0xRRGGBB. */
    public record Solid(String name, Volume volume, int colour, TimedPath path) {
        /** Whether it stands still, and in the way of somebody who needs this much room around their feet. */
        public boolean blocks(double x, double y, double z, double roomM) {
            return volume.isWithin(roomM, x, z)
                    && !path.moves()
                    && volume.topY(x, z) > y + STEP_M
                    && volume.y() < y + BODY_HEIGHT_M;
        }
    }

    public record Zone(String name, Volume volume) {}

    private static final double BODY_HEIGHT_M = 1.7;
    private static final double EYE_HEIGHT_M = 1.6;
    private static final double WALL_M = 1;

    public List<Solid> solids() {
        return grid.all();
    }

    /** A ramp leads up to any height, and another solid only by a step. Solids that move do not count. */
    @Override
    public double groundY(double x, double y, double z) {
        double groundY = y + STEP_M >= 0 && floor.holds(x, z) ? 0 : Double.NEGATIVE_INFINITY;
        List<Solid> near = grid.near(x, z, 0);
        for (int index = 0; index < near.size(); index++) {
            Solid solid = near.get(index);
            Volume volume = solid.volume;
            if (volume.isWithin(0, x, z)
                    && !solid.path.moves()
                    && (volume.form() == Volume.Form.RAMP ? volume.y() : volume.topY(x, z)) <= y + STEP_M) {
                groundY = Math.max(groundY, volume.topY(x, z));
            }
        }
        return groundY;
    }

    /** The lowest height of the floor, the start, or a solid's base anywhere on its path. */
    public double lowestY() {
        return solids().stream()
                .flatMap(solid -> solid.path.stops().stream())
                .mapToDouble(TimedPath.Stop::y)
                .reduce(floor.exists() ? Math.min(0, start.y) : start.y, Math::min);
    }

    /** Whether nothing bears the start, so that people must fly. */
    public boolean isForFlight() {
        return !floor.exists() && groundY(start.x, start.y, start.z) < start.y - STEP_M;
    }

    @Override
    public Optional<String> objectionTo(double x, double y, double z, double roomM) {
        for (Solid solid : grid.near(x, z, roomM)) {
            Volume volume = solid.volume;
            if (solid.blocks(x, y, z, roomM)) {
                return Optional.of(
                        !volume.isWithin(0, x, z)
                                ? "lies within " + Decimals.format(roomM) + " m of the solid "
                                        + Wording.quote(solid.name)
                                : "lies inside the solid " + Wording.quote(solid.name) + ", whose top is at y = "
                                        + Decimals.format(volume.topY(x, z), 2));
            }
        }
        double groundY = groundY(x, y, z);
        return groundY >= y - STEP_M || isForFlight()
                ? Optional.empty()
                : Optional.of(
                        Double.isInfinite(groundY)
                                ? "lies off the floor"
                                : "lies in the air, above ground at y = " + Decimals.format(groundY, 2));
    }

    @Override
    public Optional<String> objectionInAir(double x, double y, double z, double roomM) {
        return grid.near(x, z, roomM).stream()
                .filter(solid -> solid.blocks(x, y - EYE_HEIGHT_M, z, roomM))
                .findFirst()
                .map(solid -> "leaves no room for a body beside the solid " + Wording.quote(solid.name));
    }

    @Override
    public WorldMap map() {
        return OpenWorldMap.of(this);
    }

    @Override
    public String summary() {
        return floorInWords() + ", " + Prose.count(solids().size(), "solid");
    }

    /** A floor runs on under the walls round it, where nobody can go. */
    private String floorInWords() {
        if (!floor.exists()) {
            return "no floor";
        }
        DoubleSummaryStatistics xs = span(floor.corners(), Point::x);
        DoubleSummaryStatistics zs = span(floor.corners(), Point::z);
        double wallsX = wallsM(Point::x, Point::z);
        double wallsZ = wallsM(Point::z, Point::x);
        return "a floor of " + Decimals.format(Math.round(10 * (xs.getMax() - xs.getMin() - wallsX)) / 10.0) + " by "
                + Decimals.format(Math.round(10 * (zs.getMax() - zs.getMin() - wallsZ)) / 10.0) + " m"
                + (wallsX + wallsZ > 0 ? " within its walls" : "");
    }

    /** How much of the floor's extent is taken by thin solids that run along the whole of its two ends. */
    private double wallsM(ToDoubleFunction<Point> across, ToDoubleFunction<Point> along) {
        DoubleSummaryStatistics ends = span(floor.corners(), across);
        DoubleSummaryStatistics side = span(floor.corners(), along);
        double lowM = 0;
        double highM = 0;
        for (Solid solid : solids()) {
            DoubleSummaryStatistics thick = span(solid.volume().outline(), across);
            DoubleSummaryStatistics length = span(solid.volume().outline(), along);
            if (solid.blocks(solid.volume().x(), 0, solid.volume().z(), WALL_M)
                    && length.getMin() <= side.getMin() + WALL_M
                    && length.getMax() >= side.getMax() - WALL_M) {
                double fromLowM = thick.getMax() - ends.getMin();
                double fromHighM = ends.getMax() - thick.getMin();
                lowM = fromLowM <= WALL_M ? Math.max(lowM, fromLowM) : lowM;
                highM = fromHighM <= WALL_M ? Math.max(highM, fromHighM) : highM;
            }
        }
        return lowM + highM;
    }

    private static DoubleSummaryStatistics span(List<Point> points, ToDoubleFunction<Point> axis) {
        return points.stream().mapToDouble(axis).summaryStatistics();
    }

    @Override
    public String inWords() {
        long moving = solids().stream().filter(solid -> solid.path().moves()).count();
        return "the virtual world " + Prose.quoted(name) + ", which had " + floorInWords() + " and "
                + Prose.spelled(solids().size(), "solid object") + (moving == 0 ? "" : " (" + moving + " moving)");
    }
}
