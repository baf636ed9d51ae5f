package org.stridelab.server.web;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RateLimitTest {
    private static final String PAIRING = "/api/v1/pairing-requests";
    private final RateLimit limit = new RateLimit();

    @Test
    void aFloodOfOneKindHoldsUpNoOtherCallerOrRouteAndIsForgotten() {
        for (int i = 0; i < 2000; i++) {
            limit.admit("/p/answer/" + i, "flooder", 1003);
        }
        assertThatThrownBy(() -> limit.admit("/p/book/x", "flooder", 1009)).hasMessageContaining("more than 2000");
        limit.admit("/p/book/x", "other", 1009);
        limit.admit(PAIRING, "flooder", 1009);
        limit.admit("/p/book/x", "flooder", 1010);
    }

    @Test
    void threeHundredStationsMayShareAnAddress() {
        for (int second = 0; second < 30; second++) {
            for (int station = 0; station < 300; station++) {
                limit.admit(PAIRING, "lab", second);
                limit.admit("/api/v1/heartbeats", "lab", second);
                limit.admit("/api/v1/heartbeats", "lab", second);
                limit.admit("/api/v1/sessions/x/records", "lab", second);
            }
        }
        for (int i = 0; i < 1000; i++) {
            limit.admit(PAIRING, "lab", 29);
        }
        assertThatThrownBy(() -> limit.admit(PAIRING, "lab", 29)).hasMessageContaining("more than 4000");
    }
}
