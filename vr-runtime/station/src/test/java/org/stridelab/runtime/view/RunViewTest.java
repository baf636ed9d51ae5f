package org.stridelab.runtime.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.legs.Rigs;
import org.stridelab.runtime.panels.BlockTypeface;
import org.stridelab.runtime.panels.PanelPainter;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.trial.Puppet;

class RunViewTest {
    private static final Course COURSE = Puppet.straight(", 'dockingZones': [{'alongM': 90}]");

    private Puppet puppet;
    private RunView view;

    private void begin(String... settings) {
        puppet = new Puppet(COURSE, settings);
        view = new RunView(
                puppet.trial, Landscape.NONE, new PanelPainter(new BlockTypeface(), Phrases.builtIn()), Rigs.builtIn());
        puppet.pass(0.5);
    }

    private Scene draw() {
        Scene scene = new Scene();
        view.draw(new Tracking(), 0, scene);
        return scene;
    }

    /** How full the power bar and the speed bar are. Each is drawn after its empty track. */
    private double[] bars() {
        double[] widths = blocks();
        assertThat(widths).hasSize(4);
        return new double[] {widths[1] / widths[0], widths[3] / widths[2]};
    }

    @Test
    void theGaugeShowsTheShareOfFullPowerAndOfTopSpeed() {
        begin(
                "arm-swing.gauge=true",
                "arm-swing.powerAtRun=4",
                "arm-swing.maxSpeedMps=5",
                "arm-swing.translationGain=2");
        assertThat(bars()).containsExactly(new double[] {0.01, 0.01}, within(1e-5));
        puppet.sprint();
        puppet.pass(4);
        double[] shares = {puppet.power() / 4, puppet.body().speedMps() / 10};
        assertThat(shares[0]).isBetween(0.05, 0.95);
        assertThat(bars()).containsExactly(shares, within(1e-3));
    }

    @Test
    void theGaugeStopsAtFullAndIsAbsentAtTheStandAndUnlessChosen() {
        begin("arm-swing.gauge=true");
        puppet.sprint();
        puppet.swingM = 2;
        puppet.pass(6);
        assertThat(bars()).containsExactly(new double[] {1, 1}, within(1e-3));
        puppet.sprintTo(91);
        puppet.release();
        puppet.pass(3);
        assertThat(puppet.parkour().showing()).contains("Start button");
        assertThat(blocks()).isEmpty();
        begin();
        assertThat(blocks()).isEmpty();
    }

    @Test
    void theVignetteReachesThePicture() {
        begin("vignette.enabled=true", "vignette.aperture=0.5");
        assertThat(draw().aperture()).isOne();
        puppet.sprint();
        puppet.pass(3);
        assertThat(draw().aperture()).isEqualTo(0.5f);
    }

    @Test
    void theArcIsDrawnOnlyWhileTheyAim() {
        begin("technique=teleport");
        assertThat(blocks()).isEmpty();
        puppet.push(Device.RIGHT_HAND, 0, 1);
        puppet.pass(0.2);
        assertThat(blocks()).hasSizeGreaterThan(5);
    }

    @Test
    void afterAFallALineSaysWhyTheyAreBackForAWhile() {
        begin();
        assertThat(words()).doesNotContain("You left the road");

        puppet.yaw = Math.PI / 2;
        puppet.sprint();
        puppet.until(() -> !puppet.events("respawn").isEmpty());
        puppet.release();
        assertThat(words()).contains("You left the road, so you are back here");

        puppet.pass(4.1);
        assertThat(words()).doesNotContain("You left the road");
    }

    private String words() {
        Scene scene = draw();
        return IntStream.range(0, scene.itemCount())
                .mapToObj(index -> scene.item(index).picture())
                .filter(Objects::nonNull)
                .map(Picture::words)
                .collect(Collectors.joining("\n"));
    }

    /** The widths of the thin bars in sight: those of a gauge, or the pieces of an arc. */
    private double[] blocks() {
        Scene scene = draw();
        return IntStream.range(0, scene.itemCount())
                .mapToObj(scene::item)
                .filter(item -> item.shape() == Props.BLOCK)
                .mapToDouble(item -> item.place().getScale(new Vector3f()).x)
                .filter(widthM -> widthM < 1)
                .toArray();
    }
}
