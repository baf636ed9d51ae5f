package org.stridelab.protocols.files;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** An enum whose constants files and pages spell in lower case, with dashes: TIMED_OUT is timed-out. */
public interface Labelled {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <E extends Labelled> Optional<E> find(E[] constants, String label) {
        return Stream.of(constants)
                .filter(constant -> constant.label().equals(label))
                .findFirst();
    }
}
