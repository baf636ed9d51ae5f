package org.stridelab.runtime.scenery;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.trial.Puppet;

class SceneryTest {
    private static Course randomCourse(Random chance) {
        String pieces = IntStream.range(0, 6)
                .mapToObj(piece -> chance.nextBoolean()
                        ? "{'type': 'straight', 'lengthM': 30, 'riseM': %d, 'widthM': %d}"
                                .formatted(chance.nextInt(-15, 16), chance.nextInt(1, 30))
                        : "{'type': 'bend', 'turn': '%s', 'radiusM': %d, 'angleDeg': 45, 'riseM': %d}"
                                .formatted(
                                        piece % 2 == 0 ? "left" : "right",
                                        chance.nextInt(10, 40),
                                        chance.nextInt(-3, 4)))
                .collect(Collectors.joining(","));
        return Puppet.course("'road': [{'type': 'straight', 'lengthM': 30}, " + pieces
                + "], 'banners': [{'alongM': 8}, {'alongM': 25}]");
    }

    @Test
    void theLandNeverCoversTheRoad() {
        Random chance = new Random(8);
        Stream.concat(
                        CourseFile.BUILT_IN.stream().map(CourseFile::builtIn),
                        Stream.generate(() -> randomCourse(chance)).limit(12))
                .forEach(course -> {
                    Terrain terrain = new Terrain(Footing.of(course.road()));
                    for (double alongM = 0; alongM < course.road().lengthM(); alongM += 0.7) {
                        RoadPoint point = course.road()
                                .pointAt(alongM)
                                .toRight(chance.nextDouble(-0.5, 0.5)
                                        * course.road().pieceAt(alongM).widthM());
                        assertThat(terrain.heightAt(point.x(), point.z()))
                                .as("%s at %s m", course.json(), alongM)
                                .isLessThan(point.y());
                    }
                });
    }

    @Test
    void aCourseAlwaysGetsTheSameScenery() {
        assertThat(bytesOf(Scenery.of(CourseFile.builtIn("obstacle"))))
                .isEqualTo(bytesOf(Scenery.of(CourseFile.builtIn("obstacle"))));
    }

    @Test
    void lowDetailHasFarFewerTrianglesAndNoShadows() {
        Course course = CourseFile.builtIn("parkour");
        Landscape full = sceneryOf(course, Settings.NONE);
        Landscape low = sceneryOf(course, new Settings(Map.of("display.detail", "low")));

        assertThat(List.of(full.hasShadows(), low.hasShadows())).containsExactly(true, false);
        assertThat(cornersOf(low)).isLessThan(cornersOf(full) * 2 / 3);
    }

    private static Landscape sceneryOf(Course course, Settings settings) {
        return Scenery.of(course, Scenery.isDetailed(TrialSetup.of(settings, course.sha256(), 1)));
    }

    private static int cornersOf(Landscape landscape) {
        return landscape.tiles().stream().mapToInt(Shape::cornerCount).sum();
    }

    private static ByteBuffer bytesOf(Landscape landscape) {
        ByteBuffer bytes = ByteBuffer.allocate(
                landscape.tiles().stream().mapToInt(Shape::cornerCount).sum() * Shape.CORNER_BYTES);
        landscape.tiles().forEach(tile -> bytes.put(tile.corners()));
        return bytes.flip();
    }
}
