package org.stridelab.runtime.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.world.Point;

class NamedPlacesTest {
    private final NamedPlaces named = new NamedPlaces();

    private void note(int tick, String type, Map<String, Double> values) {
        named.add(new TrialEvent(tick, tick / 90.0, type, 0, 0, 0, 0, "", values));
    }

    @Test
    void placesOfOneTickStandTogetherUntilOthersOrTheNextPhaseCome() {
        note(0, "placed", Map.of("x_m", 1.0, "z_m", 2.0));
        note(0, "placed", Map.of("x_m", 3.0, "z_m", 4.0));
        note(5, "jump", Map.of());
        assertThat(named.places()).containsExactly(new Point(1, 2), new Point(3, 4));
        note(9, "placed", Map.of("x_m", 5.0, "z_m", 6.0));
        assertThat(named.places()).containsExactly(new Point(5, 6));
        note(20, "phase-start", Map.of());
        assertThat(named.places()).isEmpty();
    }
}
