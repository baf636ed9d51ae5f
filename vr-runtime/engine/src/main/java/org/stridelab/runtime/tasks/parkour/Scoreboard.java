package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Lettering;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;

/** The stage, its time and its coins. They float below the line of sight, and swing round after the head. */
final class Scoreboard {
    private static final float HEIGHT_M = 0.095f;
    private static final float GAP_M = 0.008f;
    private static final float DIGIT_M = 0.065f;

    private final Parkour lap;
    private final boolean showsTime;
    private final boolean showsCoins;
    private final List<Picture> stageLabels = new ArrayList<>();
    private final int[] coinsByStage;
    private final Picture nextLap;
    private final Picture timeStrip;
    private final Picture coinStrip;
    private final Digits digits;

    private final Matrix4f place = new Matrix4f();

    Scoreboard(Parkour lap, Assets assets) {
        this.lap = lap;
        Course course = lap.course();
        Lettering signs = assets.signs();
        digits = assets.digits();
        showsTime = lap.options().display().time();
        showsCoins = lap.options().display().coins() && !course.coins().isEmpty();
        stageLabels.add(assets.label("run.before-start", HEIGHT_M));
        for (int stage = 1; stage <= course.stages(); stage++) {
            stageLabels.add(
                    signs.label(assets.words().say("run.stage", "stage", stage, "stages", course.stages()), HEIGHT_M));
        }
        coinsByStage =
                IntStream.rangeClosed(0, course.stages()).map(course::coinsIn).toArray();
        nextLap = assets.label("run.next-lap", HEIGHT_M);
        timeStrip = signs.blank(0.22f, HEIGHT_M);
        coinStrip = signs.blank(course.coins().size() < 100 ? 0.28f : 0.4f, HEIGHT_M);
    }

    /** {@code ahead} is at the eyes, and level. */
    void draw(Matrix4fc ahead, Scene scene) {
        int stage = lap.stage();
        Picture label = stage == 0 && lap.hasStarted() ? nextLap : stageLabels.get(stage);
        place.set(ahead).rotateX(-0.4f).translate(0, 0, -1.4f);
        if (stage == 0) {
            if (showsTime || lap.hasStarted()) {
                add(label, -label.widthM() / 2, scene);
            }
            return;
        }
        float left =
                -((showsTime ? label.widthM() + timeStrip.widthM() : 0) + (showsCoins ? coinStrip.widthM() : 0)) / 2;
        if (showsTime) {
            left = add(timeStrip, add(label, left, scene), scene);
            digits.time((int) (lap.trial().clockS() - lap.splitS(stage - 1)))
                    .draw(scene, Scene.Layer.GLASS, place, left - GAP_M - timeStrip.widthM() / 2, DIGIT_M);
        }
        if (showsCoins) {
            add(coinStrip, left, scene);
            scene.add(Scene.Layer.GLASS, LapShapes.COIN, Colours.UNTINTED)
                    .set(place)
                    .translate(left + HEIGHT_M / 2, 0, 0.006f)
                    .scale(0.052f);
            digits.number(lap.coins().taken(stage))
                    .sign('/')
                    .number(coinsByStage[stage])
                    .draw(scene, Scene.Layer.GLASS, place, left + coinStrip.widthM() / 2 + 0.028f, DIGIT_M);
        }
    }

    /** Returns where the next one starts. */
    private float add(Picture picture, float left, Scene scene) {
        scene.show(Scene.Layer.GLASS, picture, place).translate(left + picture.widthM() / 2, 0, 0);
        return left + picture.widthM() + GAP_M;
    }
}
