package org.stridelab.analysis.methods;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.analysis.cohort.Words;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;

/** Each kind of world in a paper's words. */
final class WorldWords {
    private WorldWords() {}

    /** Such as "in the virtual world “arena”, …". A course comes after {@code onARoad}. */
    static String of(List<World> worlds, String onARoad) {
        Map<String, List<String>> byPreposition = worlds.stream()
                .collect(Collectors.groupingBy(
                        world -> world instanceof Course ? onARoad : "in",
                        LinkedHashMap::new,
                        Collectors.mapping(
                                world -> world instanceof Course course ? course(course) : open((OpenWorld) world),
                                Collectors.toList())));
        return Words.series(byPreposition.entrySet().stream()
                .map(kind -> kind.getKey() + " " + Words.series(kind.getValue()))
                .toList());
    }

    /** Sentences that explain the words of its description. */
    static Stream<String> terms(World world) {
        return world instanceof Course course && !course.dockingZones().isEmpty()
                ? Stream.of("A docking consists of aligning a T-shaped object with a target by hand.")
                : Stream.empty();
    }

    private static String course(Course course) {
        List<String> parts = new ArrayList<>(List.of(
                Words.spelled(course.stages(), "stage"),
                Words.spelled(course.coins().size(), "coin") + " to collect"));
        if (!course.dockingZones().isEmpty()) {
            parts.add(Words.spelled(course.dockingZones().size(), "docking zone"));
        }
        return "the virtual course " + Words.quoted(course.name()) + ", a road of "
                + Math.round(course.road().lengthM()) + " m with " + Words.list(parts) + scenery(course);
    }

    private static String open(OpenWorld world) {
        long moving =
                world.solids().stream().filter(solid -> solid.path().moves()).count();
        return "the virtual world " + Words.quoted(world.name()) + ", which had "
                + world.floor().inWords() + " and "
                + Words.spelled(world.solids().size(), "solid object") + (moving == 0 ? "" : " (" + moving + " moving)")
                + scenery(world);
    }

    private static String scenery(World world) {
        return switch (world.scenery()) {
            case FULL -> "";
            case PLAIN -> ", shown without scenery";
            case DARK -> ", shown in the dark with only the task's objects visible";
        };
    }
}
