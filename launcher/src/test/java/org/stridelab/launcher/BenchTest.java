package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only what does not depend on the computer's speed is held to anything. */
class BenchTest {
    @Test
    void noisyMotionIsStoredEightTimesSmallerThanCsv() {
        assertThat(Run.of("bench", "size").succeeded().out()).contains("All data is simulated", "8 times smaller: met");
    }

    @Test
    void aMisspeltPartIsRefusedBeforeAnyIsMeasured() {
        Run.of("bench", "size", "pgaes").wasBadInput("did you mean", "pages");
    }

    @Test
    void aBaselineMustBeAnInstalledStridelab(@TempDir Path empty) {
        Run.of("bench", "--baseline", empty).wasBadInput("holds no stridelab");
    }
}
