package org.stridelab.protocols.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.protocols.files.BadInputException;
import org.stridelab.protocols.files.Problem;

class WorldFileTest {

    private static OpenWorld world(String members) {
        return (OpenWorld) WorldFile.read("w", ("{'format': 1, 'name': 'w',\n" + members + "}").replace('\'', '"'));
    }

    @Test
    void theGridOfSolidsMissesNoneThatIsNear() {
        OpenWorld maze = (OpenWorld) WorldFile.builtIn("maze");
        Random random = new Random(1);
        for (int place = 0; place < 2000; place++) {
            double x = random.nextDouble(-10, 10);
            double z = random.nextDouble(-10, 10);
            double distanceM = random.nextDouble(1.5);
            assertThat(maze.grid().near(x, z, distanceM).stream()
                            .filter(solid -> solid.volume().isWithin(distanceM, x, z)))
                    .containsExactlyElementsOf(maze.solids().stream()
                            .filter(solid -> solid.volume().isWithin(distanceM, x, z))
                            .toList());
        }
    }

    @Test
    void aBuiltInWorldReadsBackFromItsOwnJson() {
        for (String name : WorldFile.BUILT_IN) {
            World world = WorldFile.builtIn(name);
            assertThat(WorldFile.read("again", world.json()).sha256()).isEqualTo(world.sha256());
            assertThat(world.name()).isEqualTo(name);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'floor': [{'x': 0, 'z': 0}, {'x': 1, 'z': 1}] | floor: needs at least 3 corners
            'floor': [{'x': -5, 'z': -5}, {'x': 5, 'z': 5}, {'x': 5, 'z': -5}, {'x': -5, 'z': 5}] | floor[2]: the edge from this corner meets the edge from corner 1
            'floor': [{'x': -5, 'z': 0}, {'x': 0, 'z': 0}, {'x': 5, 'z': 0}] | meets the edge
            'floor': [{'x': 1, 'z': 1}, {'x': 9, 'z': 1}, {'x': 9, 'z': 9}] | start: is needed, since x = 0, z = 0 lies off the floor
            'start': {'x': 0, 'y': 2, 'z': 0} | start: lies in the air
            'start': {'x': 0, 'z': 0}, 'solids': [{'type': 'cylinder', 'name': 'a', 'x': 0, 'z': 1, 'radiusM': 0.6, 'heightM': 2}] | start: lies within 0.5 m of the solid
            'solids': [{'type': 'cylinder', 'name': 'a', 'x': 0, 'z': 5, 'radiusM': 1, 'heightM': 2, 'colour': 'teal'}] | colour: must be a colour
            'solids': [{'type': 'ball'}] | solids[0].type: must be one of box, cylinder, ramp
            'solids': [{'type': 'cylinder', 'name': 'a', 'x': 0, 'z': 5, 'radiusM': 1, 'heightM': 2, 'path': [{'timeS': 1, 'x': 20, 'z': 5}]}] | faster than the limit
            'solids': [{'type': 'cylinder', 'name': 'a', 'x': 0, 'z': 5, 'radiusM': 1, 'heightM': 2, 'path': [{'timeS': 2, 'x': 1, 'z': 5}, {'timeS': 2, 'x': 0, 'z': 5}]}] | path[1].timeS: must be later
            'solids': [{'type': 'cylinder', 'name': 'a', 'x': 0, 'z': 5, 'radiusM': 1, 'heightM': 2, 'after': 'loop', 'path': [{'timeS': 2, 'x': 1, 'z': 5}]}] | must end at the solid's own place
            """)
    void aMalformedWorldGetsItsLineAndCause(String members, String message) {
        assertThatThrownBy(() -> world("\n" + members))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
        assertThat(org.assertj.core.api.Assertions.catchThrowableOfType(
                                BadInputException.class, () -> world("\n" + members))
                        .problems())
                .extracting(Problem::line)
                .containsExactly(message.contains("is needed") ? 1 : 3);
    }

    @Test
    void aRampRisesTheWayThatItFaces() {
        OpenWorld world = world(
                "'solids': [{'type': 'ramp', 'name': 'r', 'x': -6, 'z': 0, 'widthM': 2, 'depthM': 8, 'heightM': 2, 'yawDeg': 90}]");

        assertThat(world.groundY(-8, 1.4, 0.9)).isCloseTo(1.5, within(1e-9));
        assertThat(world.groundY(-8, 1.4, 1.1)).isZero();
        assertThat(world.objectionTo(-8, 0, 0, 0)).get().asString().contains("inside the solid", "y = 1.5");
        assertThat(world.objectionTo(-8, 1.5, 0, 0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"REVERSE, 1, 2", "REVERSE, 5, 4", "REVERSE, 7, 2", "LOOP, 5, 2", "STAY, 5, 4"})
    void aPathIsFollowedAtAnEvenSpeed(TimedPath.After after, double timeS, double x) {
        TimedPath path = new TimedPath(
                List.of(new TimedPath.Stop(0, 0, 0, 0), new TimedPath.Stop(2, 4, 0, 0), new TimedPath.Stop(4, 4, 0, 1)),
                after);

        assertThat(path.at(timeS).x()).isEqualTo(x);
    }

    @Test
    void aFloorsTrianglesCoverItOnce() {
        Random chance = new Random(1);
        for (int run = 0; run < 200; run++) {
            int count = chance.nextInt(4, 30);
            int way = chance.nextBoolean() ? 1 : -1;
            Floor floor = new Floor(IntStream.range(0, count)
                    .mapToObj(i -> {
                        double radius = chance.nextInt(1, 4);
                        return new Point(
                                radius * Math.cos(way * 2 * Math.PI * i / count),
                                radius * Math.sin(way * 2 * Math.PI * i / count));
                    })
                    .toList());
            List<Point> corners = floor.triangles();
            for (int probe = 0; probe < 50; probe++) {
                Point at = new Point(chance.nextDouble(-3, 3), chance.nextDouble(-3, 3));
                assertThat(IntStream.range(0, corners.size() / 3)
                                .filter(t -> IntStream.range(0, 3)
                                        .allMatch(i ->
                                                at.sideOf(corners.get(3 * t + i), corners.get(3 * t + (i + 1) % 3))
                                                        < 0))
                                .count())
                        .as("%s in %s", at, floor)
                        .isEqualTo(floor.holds(at.x(), at.z()) ? 1 : 0);
            }
        }
    }
}
