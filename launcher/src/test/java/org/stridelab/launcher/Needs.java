package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.stream.Stream;

/** What a test needs of this computer. */
final class Needs {
    private Needs() {}

    /** Skips the test for a reason where something is missing, but fails it in CI. */
    static void require(String whyNot, boolean present) {
        assertThat(present || !"true".equals(System.getenv("CI"))).as(whyNot).isTrue();
        assumeTrue(present, whyNot);
    }

    static void programs(String... names) {
        for (String name : names) {
            require(
                    name + " is not installed",
                    Stream.of(System.getenv("PATH").split(File.pathSeparator))
                            .anyMatch(folder -> new File(folder, name).canExecute()));
        }
    }
}
