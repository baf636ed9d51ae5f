package org.stridelab.runtime.techniques.armswing;

import java.util.function.DoubleSupplier;
import org.joml.Matrix4f;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Lettering;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Sight;

/** Swing power and speed as two bars, each full at the value that gives top speed. */
final class Gauge implements Look {
    private static final float WIDTH_M = 0.62f;
    private static final float HEIGHT_M = 0.07f;
    private static final float BAR_M = 0.28f;
    private static final float BAR_LEFT_M = -0.125f;

    private final Picture strip;
    private final Picture powerLabel;
    private final Picture speedLabel;
    private final Picture unit;
    private final Digits digits;
    private final ArmSwing.Options options;
    private final DoubleSupplier power;
    private final Matrix4f place = new Matrix4f();

    Gauge(ArmSwing.Options options, DoubleSupplier power, Assets assets) {
        this.options = options;
        this.power = power;
        Lettering signs = assets.signs();
        digits = assets.digits();
        strip = signs.blank(WIDTH_M, HEIGHT_M);
        powerLabel = signs.lettering(assets.words().say("run.gauge-power"), 0.15f, 0.05f);
        speedLabel = signs.lettering(assets.words().say("run.gauge-speed"), 0.15f, 0.05f);
        unit = signs.lettering("m/s", 0.07f, 0.04f);
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        if (sight.isStill() || sight.isAtWork()) {
            return;
        }
        double speedMps = sight.body().speedMps();
        place.set(sight.ahead()).rotateX(-0.4f).translate(0, -0.1f, -1.4f);
        drawRow(powerLabel, power.getAsDouble() / options.powerAtRun(), 0xFFB02E, scene);
        place.translate(0, -HEIGHT_M - 0.006f, 0);
        drawRow(speedLabel, speedMps / options.topSpeedMps(), 0x4FE0CB, scene);
        digits.number((int) Math.round(speedMps)).draw(scene, Scene.Layer.GLASS, place, 0.192f, 0.05f);
        scene.show(Scene.Layer.GLASS, unit, place).translate(0.255f, 0, 0);
    }

    private void drawRow(Picture label, double share, int colour, Scene scene) {
        scene.show(Scene.Layer.GLASS, strip, place);
        scene.show(Scene.Layer.GLASS, label, place).translate(-0.212f, 0, 0);
        drawBar(1, Colours.tint(Colours.WHITE, 0.2), scene);
        drawBar((float) Math.max(0.01, Math.min(1, share)), Colours.tint(colour, 1), scene);
    }

    private void drawBar(float share, int tint, Scene scene) {
        scene.add(Scene.Layer.GLASS, Props.BLOCK, tint)
                .set(place)
                .translate(BAR_LEFT_M + share * BAR_M / 2, 0, 0)
                .scale(share * BAR_M, 0.026f, 0.001f);
    }
}
