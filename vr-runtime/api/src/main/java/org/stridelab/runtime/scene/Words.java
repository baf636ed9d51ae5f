package org.stridelab.runtime.scene;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The descriptor's phrases and Stridelab's own, in the lab's translation and in the form for the participant's controllers. */
public interface Words {
    /** A phrase with its blanks filled, which are given as name and value in turn. */
    String say(String key, Object... blanks);

    default String sayIf(boolean applies, String key) {
        return applies ? say(key) : "";
    }

    /** The study's own words, or a phrase where it has none. */
    default String sayUnless(String own, String key) {
        return own.isEmpty() ? say(key) : own;
    }

    /** Those that are not empty, a line each. */
    static String lines(String... paragraphs) {
        return Stream.of(paragraphs).filter(paragraph -> !paragraph.isEmpty()).collect(Collectors.joining("\n"));
    }
}
