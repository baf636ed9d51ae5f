package org.stridelab.protocols.course;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.world.SceneryStyle;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldMap;

/**
 * A valid course. Stage n, counted from 1, runs from banner n to banner n + 1. Lists are in the road's order.
 *
 * @param teleportAnchors empty where the course leaves them to the settings
 */
public record Course(
        String name,
        String json,
        String sha256,
        SceneryStyle scenery,
        Road road,
        double kerbHeightM,
        double startAlongM,
        List<Banner> banners,
        List<Coin> coins,
        List<DockingZone> dockingZones,
        List<Wall> walls,
        List<TeleportAnchor> teleportAnchors)
        implements World {
    /** How far past a banner somebody is put who goes back to it. */
    public static final double PAST_BANNER_M = 0.5;

    /** How far before a closed banner travel ends, so that whoever overshoots has as much room as anybody. */
    public static final double BEFORE_BANNER_M = 1.5;

    public record Banner(String name, double alongM, double rightM) {}

    public record Coin(int stage, double alongM, double rightM, double aboveM) {}

    public record DockingZone(int stage, double alongM) {}

    /** A block across the whole road, from {@code alongM} to {@code alongM + depthM}. */
    public record Wall(double alongM, double heightM, double depthM) {}

    /** A place to teleport to, which faces {@code turnDeg} to the left of the road's direction. */
    public record TeleportAnchor(double alongM, double rightM, double turnDeg) {}

    @Override
    public String summary() {
        return Math.round(road.lengthM()) + " m, " + Prose.count(stages(), "stage") + ", "
                + Prose.count(coins().size(), "coin");
    }

    @Override
    public String inWords() {
        List<String> parts = new ArrayList<>(
                List.of(Prose.spelled(stages(), "stage"), Prose.spelled(coins.size(), "coin") + " to collect"));
        if (!dockingZones.isEmpty()) {
            parts.add(Prose.spelled(dockingZones.size(), "docking zone"));
        }
        return "the virtual course " + Prose.quoted(name) + ", a road of " + Math.round(road.lengthM()) + " m with "
                + Prose.list(parts);
    }

    @Override
    public List<String> terms() {
        return dockingZones.isEmpty()
                ? List.of()
                : List.of("A docking consists of aligning a T-shaped object with a target by hand.");
    }

    public int stages() {
        return banners().size() - 1;
    }

    /** From the first banner to the last. */
    public double timedM() {
        return banners().get(stages()).alongM() - banners().get(0).alongM();
    }

    public int coinsIn(int stage) {
        return (int) coins.stream().filter(coin -> coin.stage() == stage).count();
    }

    @Override
    public WorldMap map() {
        return CourseMap.of(this);
    }

    @Override
    public double groundY(double x, double y, double z) {
        return road.under(x, y, z)
                .map(place -> road.pointAt(place.alongM()).y())
                .orElse(Double.NEGATIVE_INFINITY);
    }

    @Override
    public Optional<String> objectionTo(double x, double y, double z, double roomM) {
        RoadPlace place = road.under(x, y, z).orElse(null);
        if (place == null || Math.abs(road.pointAt(place.alongM()).y() - y) > STEP_M) {
            return Optional.of("lies off the road");
        }
        return walls().stream()
                .filter(wall -> place.alongM() > wall.alongM() - roomM
                        && place.alongM() < wall.alongM() + wall.depthM() + roomM)
                .findFirst()
                .map(wall -> "lies in or against a wall");
    }
    /** The width of a banner's arch. A wide road gets a wider one, whose posts stand clear of its kerbs. */
    public double widthM(Banner banner) {
        return Math.max(16.2, road.pieceAt(banner.alongM()).widthM() + 2 * (Math.abs(banner.rightM()) + 1.1));
    }
}
