package org.stridelab.runtime.scene;

import java.util.List;
import org.joml.Matrix4fc;

/** Numbers that change in every frame, laid out from painted characters so that nothing is painted or made anew. */
public final class Digits {
    private static final String CHARACTERS = "0123456789:/";
    private static final float DIGIT_WIDTH = 0.5f;
    private static final float SIGN_WIDTH = 0.32f;

    private final List<Picture> pictures;
    private final int[] written = new int[24];
    private int length;

    public Digits(Lettering signs) {
        pictures = CHARACTERS
                .chars()
                .mapToObj(character -> signs.lettering(String.valueOf((char) character), 1, 1))
                .toList();
    }

    /** Adds a whole number to what will be drawn. */
    public Digits number(int value) {
        if (value >= 10) {
            number(value / 10);
        }
        written[length++] = Math.max(0, value) % 10;
        return this;
    }

    /** Adds minutes and seconds. */
    public Digits time(int seconds) {
        return number(seconds / 60).sign(':').number(seconds % 60 / 10).number(seconds % 10);
    }

    public Digits sign(char character) {
        written[length++] = CHARACTERS.indexOf(character);
        return this;
    }

    /** Draws what was added, centred on a point of a placement's x axis, and starts afresh. */
    public void draw(Scene scene, Scene.Layer layer, Matrix4fc place, float xM, float heightM) {
        float left = 0;
        for (int index = 0; index < length; index++) {
            left -= widthAt(index) / 2;
        }
        for (int index = 0; index < length; index++) {
            scene.show(layer, pictures.get(written[index]), place)
                    .translate(xM + heightM * (left + widthAt(index) / 2), 0, 0)
                    .scale(heightM);
            left += widthAt(index);
        }
        length = 0;
    }

    private float widthAt(int index) {
        return written[index] < 10 ? DIGIT_WIDTH : SIGN_WIDTH;
    }
}
