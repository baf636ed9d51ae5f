package org.stridelab.runtime.replay;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.runtime.panels.Signs;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Digits;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Scene;

/** The title, the time, the bar and the keys, at the window's edges. Lengths are in halves of the window's width. */
final class Overlay {
    /** The bar reaches this far to either side of the middle. */
    static final float BAR_REACH = 0.96f;

    private static final String KEYS = "Space: pause    Left, Right: 5 s    Up, Down: speed    V: view    Esc: close";
    private static final float LINE = 0.058f;
    private static final float BAR = 0.012f;
    private static final float TIME_WIDTH = 0.22f;
    private static final int PLAYED = Colours.tint(0x4FE0CB, 1);
    private static final int UNPLAYED = Colours.tint(0x142130, 0.75);

    private final Signs signs;
    private final Digits digits;
    private final String title;
    private final Picture timeStrip;
    private final Picture white;
    private final Map<String, Picture> labels = new HashMap<>();
    private final Matrix4f screen = new Matrix4f();
    private final Matrix4f line = new Matrix4f();

    Overlay(Signs signs, String title) {
        this.signs = signs;
        this.title = title;
        digits = new Digits(signs);
        timeStrip = signs.blank(TIME_WIDTH, LINE);
        int[] pixels = new int[16];
        Arrays.fill(pixels, -1);
        white = new Picture(pixels, 4, 4, "");
    }

    /** The half width and height are the tangents of the field of view. */
    void draw(
            PlaybackControls controls,
            String state,
            Matrix4fc eyeInWorld,
            float halfWidth,
            float halfHeight,
            Scene scene) {
        screen.set(eyeInWorld).translate(0, 0, -1).scale(halfWidth);
        float top = halfHeight / halfWidth;
        line.set(screen).translate(0, top - 0.8f * LINE, 0);
        add(label(title), -BAR_REACH, scene);

        line.set(screen).translate(0, 0.05f + LINE / 2 - top, 0);
        float left = add(timeStrip, -BAR_REACH, scene);
        digits.time((int) controls.timeS())
                .sign('/')
                .time((int) controls.lengthS())
                .draw(scene, Scene.Layer.FRONT, line, TIME_WIDTH / 2 - BAR_REACH, 0.6f * LINE);
        add(label(state + " · " + Decimals.format(controls.rate()) + "×"), left, scene);
        Picture keys = label(KEYS);
        add(keys, BAR_REACH - keys.widthM(), scene);

        line.set(screen).translate(0, 0.027f - top, 0);
        bar(1, UNPLAYED, scene);
        bar((float) (controls.timeS() / Math.max(1e-9, controls.lengthS())), PLAYED, scene);
    }

    private Picture label(String text) {
        return labels.computeIfAbsent(text, unused -> signs.label(text, LINE));
    }

    /** Returns where the next one starts. */
    private float add(Picture picture, float left, Scene scene) {
        scene.show(Scene.Layer.FRONT, picture, line).translate(left + picture.widthM() / 2, 0, 0);
        return left + picture.widthM() + 0.008f;
    }

    private void bar(float share, int tint, Scene scene) {
        scene.add(Scene.Layer.FRONT, white, tint)
                .set(line)
                .translate(BAR_REACH * (share - 1), 0, 0)
                .scale(Math.max(1e-4f, 2 * BAR_REACH * share), BAR, 1);
    }
}
