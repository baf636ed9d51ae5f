package org.stridelab.server.visits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What a test over plain HTTP, within a few seconds, cannot reach. */
class LinkPartsTest {

    @Test
    void metaGetsTheWholeAddressWithTheRecruitersParametersAndOnlyForHttps() {
        assertThat(QuestLaunch.of("https://lab.example.org/p/join/ab?PROLIFIC_PID=1&STUDY_ID=2"))
                .contains(
                        "https://www.oculus.com/open_url/?url=https%3A%2F%2Flab.example.org%2Fp%2Fjoin%2Fab%3FPROLIFIC_PID%3D1%26STUDY_ID%3D2");
        assertThat(QuestLaunch.of("http://lab.example.org/p/join/ab")).isEmpty();
    }

    @Test
    void anEnrolmentCountsAgainstItsOwnAddressForAnHour() {
        EnrolmentRate rate = new EnrolmentRate();
        long hour = Duration.ofHours(1).toNanos();
        assertThat(rate.admits("a", 1, 0)).isTrue();
        assertThat(rate.admits("b", 1, 1)).isTrue();
        assertThat(rate.admits("a", 1, hour - 1)).isFalse();
        assertThat(rate.admits("a", 1, hour)).isTrue();
    }
}
