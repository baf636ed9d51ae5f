package org.stridelab.browser.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FrameRateTest {
    @Test
    void itIsTheBestRateThatWasKeptUpAndNoSingleFramesOwn() {
        FrameRate rate = new FrameRate();
        long nanos = 0;
        for (int frame = 0; frame < 200; frame++) {
            // Every fifth comes at once after a late one, and the second half has only every other refresh.
            nanos += frame % 5 == 0 ? 100_000 : frame < 100 ? 13_890_000 : 27_780_000;
            rate.count(nanos);
        }

        assertThat(rate.hz()).isEqualTo(72);
    }
}
