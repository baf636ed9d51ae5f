package org.stridelab.runtime.view;

import org.stridelab.runtime.panels.BlockTypeface;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.panels.Digits;
import org.stridelab.runtime.panels.Phrases;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.panels.Typeface;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scenery.Props;
import org.stridelab.runtime.trial.Puppet;

class TravelAidsTest {
    private static final Course COURSE = Puppet.straight("");

    private Puppet puppet;
    private TravelAids aids;

    private void begin(String... settings) {
        puppet = new Puppet(COURSE, settings);
        Signs signs = new Signs(new BlockTypeface());
        aids = new TravelAids(
                COURSE,
                Catalogue.builtIn().resolve("test", List.of(settings)),
                signs,
                new Digits(signs),
                Phrases.builtIn());
        puppet.pass(0.5);
    }

    private Scene draw(boolean atStand) {
        Scene scene = new Scene();
        aids.draw(puppet.trial, new Tracking(), new Matrix4f(), new Vector3f(), atStand, scene);
        return scene;
    }

    /** How full the power bar and the speed bar are. Each is drawn after its empty track. */
    private double[] bars() {
        Scene scene = draw(false);
        double[] widths = IntStream.range(0, scene.itemCount())
                .mapToObj(scene::item)
                .filter(item -> item.shape() == Props.BLOCK)
                .mapToDouble(item -> item.place().getScale(new Vector3f()).x)
                .toArray();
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
        assertThat(draw(true).itemCount()).isZero();
        begin();
        assertThat(draw(false).itemCount()).isZero();
    }

    @Test
    void theVignetteReachesThePicture() {
        begin("vignette.enabled=true", "vignette.aperture=0.5");
        assertThat(draw(false).aperture()).isOne();
        puppet.sprint();
        puppet.pass(3);
        assertThat(draw(false).aperture()).isEqualTo(0.5f);
    }

    @Test
    void theArcIsDrawnOnlyWhileTheyAim() {
        begin("technique=teleport");
        assertThat(draw(false).itemCount()).isZero();
        puppet.push(Device.RIGHT_HAND, 0, 1);
        puppet.pass(0.2);
        assertThat(draw(false).itemCount()).isGreaterThan(5);
    }
}
