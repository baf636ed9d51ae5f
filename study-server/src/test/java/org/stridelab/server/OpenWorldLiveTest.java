package org.stridelab.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A session that has no road. */
@ExtendWith(SharedServer.class)
class OpenWorldLiveTest {
    @Test
    void itsLivePageHasTheWorldsMap(Api api) {
        MadeUpSession session = new MadeUpSession(api, """
                "world": "arena", "procedure": {"eachCondition": [
                  {"type": "trial", "phases": [{"task": "reach", "targets": [{"lengthM": 3}]}]}]}""");
        assertThat(session.page()).containsPattern("Map of [^<\"]*arena");
    }
}
