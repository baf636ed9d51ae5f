package org.stridelab.runtime.scene;

import java.util.function.Function;
import org.joml.Vector3fc;

/**
 * What a {@link Look} is made from, besides {@link Props} and its own shapes.
 *
 * @param runners makes a legged figure on the course's centre line, by the name of its rig
 */
public record Assets(Lettering signs, Words words, Digits digits, Function<String, Runner> runners) {
    /** A robot that runs along a road, and leaps where it cannot run. */
    public interface Runner {
        void draw(double alongM, float elapsedS, Vector3fc eye, Scene scene);
    }

    /** A phrase as a {@link Lettering#label}. */
    public Picture label(String phrase, float heightM) {
        return signs.label(words.say(phrase), heightM);
    }
}
