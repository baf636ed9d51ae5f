package org.stridelab.runtime.physics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.WorldFile;
import org.stridelab.runtime.locomotion.Surface;

class OpenWorldCollisionTest {

    private static final double TICK_S = 1 / 90.0;

    private final Vector3d feet = new Vector3d();

    private static OpenWorld world(String solids) {
        return (OpenWorld)
                WorldFile.read("w", ("{'format': 1, 'name': 'w', 'solids': [" + solids + "]}").replace('\'', '"'));
    }

    private void walk(Capsule capsule, double seconds, double xMps, double zMps) {
        for (int tick = 0; tick < Math.round(seconds / TICK_S); tick++) {
            capsule.moveSolids((tick + 1) * TICK_S);
            capsule.move(feet, xMps * TICK_S, 0, zMps * TICK_S);
        }
    }

    @Test
    void aBodyWalksUpARampWithoutACollisionAndStopsAtAWall() {
        Capsule capsule = new Capsule(world("""
                {'type': 'ramp', 'name': 'r', 'x': 0, 'z': -5, 'widthM': 2, 'depthM': 4, 'heightM': 2},
                {'type': 'box', 'name': 'top', 'x': 0, 'z': -9, 'widthM': 2, 'depthM': 4, 'heightM': 2},
                {'type': 'box', 'name': 'wall', 'x': 0, 'z': -10, 'widthM': 0.02, 'depthM': 4, 'heightM': 5, 'yawDeg': 90}"""));

        walk(capsule, 3, 0, -2);
        assertThat(feet.distance(0, 1.5, -6)).isLessThan(1e-4);
        assertThat(capsule.takeContact(Surface.WALL)).isFalse();

        walk(capsule, 1, 0, -30);
        assertThat(feet.distance(0, 2, -9.49)).isLessThan(1e-4);
        assertThat(capsule.takeContact(Surface.WALL)).isTrue();
    }

    @Test
    void aMovingSolidCarriesWhoeverStandsOnIt() {
        Capsule capsule = new Capsule(world("""
                {'type': 'cylinder', 'name': 'lift', 'x': 0, 'z': 0, 'radiusM': 1, 'heightM': 0.2, 'path': [{'timeS': 1, 'x': 0, 'z': 0}, {'timeS': 3, 'x': 6, 'y': 4, 'z': 0}]}"""));

        walk(capsule, 4, 0, 0);

        assertThat(feet.distance(3, 2.2, 0)).isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.7, 2, 8})
    void aMovingSolidPushesABodyButNeverThroughAWall(double seconds) {
        OpenWorld world = world("""
                {'type': 'box', 'name': 'wall', 'x': 4, 'z': 0, 'widthM': 0.02, 'depthM': 9, 'heightM': 3},
                {'type': 'box', 'name': 'ram', 'x': -2, 'z': 0, 'widthM': 2, 'depthM': 4, 'heightM': 3, 'after': 'stay', 'path': [{'timeS': %s, 'x': 8, 'z': 0}]}""".formatted(seconds));
        Capsule capsule = new Capsule(world);

        walk(capsule, seconds + 1, 0, 0);

        assertThat(capsule.takeContact(Surface.WALL)).isTrue();
        assertThat(feet.x).isBetween(2.0, 3.5);
        assertThat(feet.y).isCloseTo(0, within(1e-4));
    }

    @Test
    void nobodyGetsIntoASolidOfTheMazeOrThePillars() {
        Random chance = new Random(2);
        for (String name : List.of("maze", "pillars")) {
            OpenWorld world = (OpenWorld) WorldFile.builtIn(name);
            Capsule capsule = new Capsule(world);
            feet.set(world.start().x(), 0, world.start().z());
            for (int run = 0; run < 300; run++) {
                walk(capsule, 0.3, chance.nextDouble(-12, 12), chance.nextDouble(-12, 12));
                assertThat(world.objectionTo(feet.x, feet.y, feet.z, 0.4))
                        .as("%s at %s", name, feet)
                        .isEmpty();
                assertThat(capsule.isGrounded()).isTrue();
            }
        }
    }
}
