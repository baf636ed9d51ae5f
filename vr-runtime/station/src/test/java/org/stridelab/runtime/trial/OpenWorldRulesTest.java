package org.stridelab.runtime.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.scenery.Scenery;

class OpenWorldRulesTest {

    private static final String SOLIDS = """
            , 'solids': [{'type': 'box', 'name': 'wall', 'x': 0, 'z': -5, 'widthM': 6, 'depthM': 0.2, 'heightM': 2.5},
              {'type': 'box', 'name': 'fence', 'x': 0, 'z': 5, 'widthM': 6, 'depthM': 0.2, 'heightM': 0.9},
              {'type': 'box', 'name': 'platform', 'x': 6, 'z': 0, 'widthM': 4, 'depthM': 4, 'heightM': 1},
              {'type': 'box', 'name': 'ram', 'x': -4, 'z': 0, 'widthM': 2, 'depthM': 2, 'heightM': 2, 'after': 'stay', 'path': [{'timeS': 4, 'x': 0, 'z': 0}]}]""";

    private static Surroundings surroundings(String... settings) {
        return new ReachTrial(ReachTrial.world(SOLIDS), 1, "{'x': 1.2, 'z': -3.3}", settings)
                .trial
                .view()
                .locomotion()
                .surroundings();
    }

    private static Vector3dc landing(Surroundings world, double x, double z) {
        Landing landing = world.landingAt(world.trace(new Vector3d(x, 9, z), new Vector3d(x, -1, z)));
        return landing == null ? null : landing.point();
    }

    @Test
    void aTeleportLandsClearOfSolidsAndOnlyWhereItCanBeSeen() {
        Surroundings world = surroundings("technique=teleport");

        assertThat(landing(world, 1, -4.8).distance(1, 0, -4.38))
                .as("moved off the wall")
                .isLessThan(1e-4);
        assertThat(landing(world, 0, -7)).as("behind the wall").isNull();
        assertThat(landing(world, 0, 5)).as("on the fence").isNull();
        assertThat(landing(world, 0, 7).distance(0, 0, 7)).as("over the fence").isLessThan(1e-4);
        assertThat(landing(world, 6, 0).distance(6, 1, 0)).as("on the platform").isLessThan(1e-4);
    }

    @Test
    void theTargetIsAnAnchor() {
        Surroundings world =
                surroundings("technique=teleport", "teleport.targets=anchors", "teleport.anchorSpacingM=10");

        assertThat(landing(world, 1, -3)).isEqualTo(new Vector3d(1.2, 0, -3.3));
        assertThat(landing(world, 0.2, 10.2)).isEqualTo(new Vector3d(0, 0, 10));
        assertThat(landing(world, 5, 15)).isNull();
    }

    @Test
    void aHandFindsAHoldOnASolidsSide() {
        Surroundings world = surroundings();

        assertThat(world.holdAt(new Vector3d(3.9, 0.8, 0.3)).top().distance(4.4, 1, 0))
                .isLessThan(1e-9);
        assertThat(world.holdAt(new Vector3d(3.7, 0.8, 0.3))).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"full", "plain", "dark"})
    void aMovingSolidPushesSomebodyWhoStandsStillWhateverTheScenery(String scenery) {
        World world = ReachTrial.world(", 'scenery': '" + scenery + "'" + SOLIDS);
        ReachTrial done = new ReachTrial(world, 1, "{'lengthM': 3}").stand(5);

        assertThat(done.events("collision"))
                .singleElement()
                .satisfies(collision -> assertThat(collision.timeS()).isCloseTo(2.5, within(0.02)));
        assertThat(done.trial.view().body().groundPoint().x()).isCloseTo(1.5, within(1e-3));
        assertThat(Scenery.of(world).moving()).hasSize(scenery.equals("dark") ? 0 : 1);
        done.assertReplays();
    }
}
