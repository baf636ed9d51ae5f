package org.stridelab.protocols.course;

import static org.stridelab.protocols.course.CourseFormat.ALONG_M;
import static org.stridelab.protocols.course.CourseFormat.RIGHT_M;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Sha256;
import org.stridelab.protocols.format.Values;
import org.stridelab.protocols.world.SceneryStyle;

/** Reads what stands along a course's road, and checks that each thing can be reached. */
final class LandmarkReader {
    /** A body needs room to stand between two lines across the road. */
    private static final double CLEARANCE_M = 2;

    /** Room to stand in a docking zone, with the task between the body and the banner. */
    private static final double ZONE_LENGTH_M = 3;

    private final @Nullable Road road;
    private final double lengthM;

    /** Without a road, which had problems of its own, only what does not depend on it is checked. */
    LandmarkReader(@Nullable Road road) {
        this.road = road;
        this.lengthM = road == null ? CourseFormat.MAX_LENGTH_M : road.lengthM();
    }

    /** The whole course; empty if the file has more problems than before it was read. */
    Optional<Course> read(Values course, int problemsBefore) {
        List<Course.Wall> walls = sorted(course.get(CourseFormat.WALLS), Course.Wall::alongM, this::wall);
        List<Course.Banner> banners = banners(course.get(CourseFormat.BANNERS), walls);
        Set<Integer> stagesWithZone = new HashSet<>();
        List<Course.Coin> coins =
                sorted(course.get(CourseFormat.COINS), Course.Coin::alongM, coin -> coin(coin, banners));
        List<Course.DockingZone> zones = sorted(
                course.get(CourseFormat.ZONES),
                Course.DockingZone::alongM,
                zone -> zone(zone, banners, stagesWithZone));
        List<Course.TeleportAnchor> anchors = sorted(
                course.get(CourseFormat.ANCHORS), Course.TeleportAnchor::alongM, anchor -> anchor(anchor, walls));
        double startM = start(course, banners, walls);
        if (road == null || course.at().problems().count() > problemsBefore) {
            return Optional.empty();
        }
        String json = course.at().toJson();
        return Optional.of(new Course(
                course.get(CourseFormat.NAME),
                json,
                Sha256.hex(json),
                SceneryStyle.of(course),
                road,
                course.get(CourseFormat.KERB_HEIGHT_M),
                startM,
                banners,
                coins,
                zones,
                walls,
                anchors));
    }

    private double start(Values course, List<Course.Banner> banners, List<Course.Wall> walls) {
        if (banners.isEmpty() || road == null) {
            return 0;
        }
        double firstM = banners.get(0).alongM();
        double leastM = road.isLoop() ? -lengthM : 1;
        JsonField field = course.at(CourseFormat.START_M);
        double startM =
                field.isPresent() ? course.within(CourseFormat.START_M, leastM, lengthM) : Math.max(leastM, firstM - 5);
        if (startM > firstM - 1) {
            field.reject("the start must lie at least 1 m before the first banner, which is at "
                    + Decimals.format(firstM) + " m");
        }
        requireFooting(field, startM, walls);
        return startM;
    }

    private List<Course.Banner> banners(List<Values> entries, List<Course.Wall> walls) {
        List<Course.Banner> banners = new ArrayList<>();
        for (Values entry : entries) {
            JsonField along = entry.at(ALONG_M);
            double alongM = entry.within(ALONG_M, 0, road != null && road.isLoop() ? lengthM : lengthM - 1);
            if (!banners.isEmpty() && alongM < banners.get(banners.size() - 1).alongM() + CLEARANCE_M) {
                along.reject("must lie at least 2 m after the banner before it");
            }
            requireFooting(along, alongM, walls);
            banners.add(new Course.Banner(
                    entry.find(CourseFormat.BANNER_NAME).orElse("Banner " + (banners.size() + 1)),
                    alongM,
                    entry.get(RIGHT_M)));
        }
        return List.copyOf(banners);
    }

    private Course.Wall wall(Values entry) {
        return new Course.Wall(
                entry.within(ALONG_M, 0, lengthM), entry.get(CourseFormat.HEIGHT_M), entry.get(CourseFormat.DEPTH_M));
    }

    private Course.Coin coin(Values entry, List<Course.Banner> banners) {
        double alongM = entry.within(ALONG_M, 0, lengthM);
        double halfWidthM = halfWidthM(alongM);
        return new Course.Coin(
                stageAt(entry.at(ALONG_M), alongM, banners),
                alongM,
                entry.within(RIGHT_M, -halfWidthM, halfWidthM),
                entry.get(CourseFormat.ABOVE_M));
    }

    private Course.TeleportAnchor anchor(Values entry, List<Course.Wall> walls) {
        double alongM = entry.within(ALONG_M, 0, lengthM);
        requireFooting(entry.at(ALONG_M), alongM, walls);
        return new Course.TeleportAnchor(
                alongM,
                entry.within(RIGHT_M, -halfWidthM(alongM), halfWidthM(alongM)),
                entry.get(CourseFormat.TURN_DEG));
    }

    private double halfWidthM(double alongM) {
        return road == null || Double.isNaN(alongM) ? 25 : road.pieceAt(alongM).widthM() / 2;
    }

    private Course.DockingZone zone(Values entry, List<Course.Banner> banners, Set<Integer> stagesWithZone) {
        JsonField along = entry.at(ALONG_M);
        double alongM = entry.within(ALONG_M, 0, lengthM);
        int stage = stageAt(along, alongM, banners);
        if (stage > 0 && alongM > banners.get(stage).alongM() - ZONE_LENGTH_M) {
            along.reject("must lie at least 3 m before the banner that closes its stage");
        }
        if (stage > 0 && !stagesWithZone.add(stage)) {
            along.reject("is a second docking zone in stage " + stage + "; a stage has at most one");
        }
        requireFooting(along, alongM, List.of());
        return new Course.DockingZone(stage, alongM);
    }

    /** The stage that a distance lies in, or 0. */
    private static int stageAt(JsonField field, double alongM, List<Course.Banner> banners) {
        for (int stage = 1; stage < banners.size(); stage++) {
            if (alongM >= banners.get(stage - 1).alongM()
                    && alongM < banners.get(stage).alongM()) {
                return stage;
            }
        }
        if (banners.size() > 1
                && (alongM < banners.get(0).alongM()
                        || alongM >= banners.get(banners.size() - 1).alongM())) {
            field.reject("must lie between the first and the last banner");
        }
        return 0;
    }

    /** People are put down at the start and just after banners, so there must be road there. */
    private void requireFooting(JsonField field, double alongM, List<Course.Wall> walls) {
        if (road == null || Double.isNaN(alongM)) {
            return;
        }
        if (road.pieceAt(alongM).gap()
                || road.pieceAt(alongM + 0.5).gap()
                || road.pieceAt(alongM + 1).gap()) {
            field.reject("lies in or just before a gap");
        }
        if (walls.stream()
                .anyMatch(wall -> alongM > wall.alongM() - CLEARANCE_M && alongM < wall.alongM() + wall.depthM() + 1)) {
            field.reject("lies in or against a wall");
        }
    }

    private static <T> List<T> sorted(List<Values> entries, ToDoubleFunction<T> alongM, Function<Values, T> reader) {
        return entries.stream()
                .map(reader)
                .sorted(Comparator.comparingDouble(alongM))
                .toList();
    }
}
