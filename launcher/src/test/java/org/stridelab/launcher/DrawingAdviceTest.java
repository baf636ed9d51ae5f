package org.stridelab.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.stridelab.runtime.window.OffScreen.Views;

class DrawingAdviceTest {
    private final List<Views> timed = new ArrayList<>();

    @Test
    void aFastCardKeepsTheDefaults() {
        DrawingAdvice advice = advise(Views.HEADSET, 90, 0.1);
        assertThat(advice.defaultsDo()).isTrue();
        assertThat(advice.text()).contains("two eyes of 2064x2208 in 3.6 ms", "90 Hz is 5.6 ms");
    }

    @Test
    void aWeakCardGetsTheBestOptionsThatFitTheRate() {
        assertThat(advise(Views.HEADSET, 72, 0.35).text()).contains("Give the station --antialiasing 2 for");
        assertThat(advise(Views.HEADSET, 90, 0.35).text())
                .contains("--antialiasing 2 --resolution 85 for", "1754x1876");
        assertThat(advise(Views.HEADSET, 90, 0.35).defaultsDo()).isFalse();
    }

    @Test
    void aWindowIsNeverToldAnOptionThatIsForHeadsets() {
        assertThat(advise(new Views(1, 1280, 720, 4), 60, 5).text()).contains("--antialiasing 1 for");
        assertThat(advise(new Views(1, 1280, 720, 4), 60, 50).text())
                .contains("smaller --window")
                .doesNotContain("--resolution");
    }

    @Test
    void aHopelessCardIsTimedOnlyOnce() {
        assertThat(advise(Views.HEADSET, 90, 40).text()).startsWith("Even with --antialiasing 1 --resolution 50");
        assertThat(timed).containsExactly(new Views(2, 1032, 1104, 1));
    }

    private DrawingAdvice advise(Views full, double rateHz, double nanosASample) {
        return DrawingAdvice.find(full, rateHz, views -> {
            timed.add(views);
            return nanosASample * views.count() * views.width() * views.height() * views.samples() / 1e6;
        });
    }
}
