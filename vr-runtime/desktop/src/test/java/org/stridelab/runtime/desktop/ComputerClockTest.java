package org.stridelab.runtime.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stridelab.protocols.session.Dated;
import org.stridelab.runtime.session.ServerTime;
import org.stridelab.runtime.session.StationClock;

class ComputerClockTest {
    private static final Instant SERVER = Instant.parse("2027-03-29T08:00:00Z");
    private static final long HOUR_S = 3600;

    @TempDir
    private Path folder;

    private long ownAheadS = 3 * HOUR_S;

    private StationClock heardOnce() {
        Duration toServer = Duration.between(Instant.now(), SERVER);
        StationClock clock = new StationClock(
                ((InstantSource) () -> Instant.now().plus(toServer).plusSeconds(ownAheadS)).withZone(ZoneOffset.UTC),
                new ComputerClock(folder.resolve("uptime")));
        assertThat(clock.now().clockOffsetS()).isNull();
        clock.hear(ServerTime.of(SERVER, clock.nanos(), clock.nanos()));
        return clock;
    }

    private void setUptime(long sleptS) throws IOException {
        Files.writeString(folder.resolve("uptime"), (System.nanoTime() / 1e9 + sleptS) + " 1.00\n");
    }

    private static void assertReads(StationClock clock, long sinceS, long offsetS) {
        Dated now = clock.now();
        assertThat(now.byServersClock(now.at())).isCloseTo(SERVER.plusSeconds(sinceS), within(20, ChronoUnit.SECONDS));
        assertThat(now.clockOffsetS()).isCloseTo(offsetS, within(20.0));
    }

    @Test
    void withoutTheServerSleepCountsAndSettingTheClockDoesNot() throws IOException {
        setUptime(0);
        StationClock clock = heardOnce();
        assertReads(clock, 0, 3 * HOUR_S);

        ownAheadS -= HOUR_S;
        assertReads(clock, 0, 2 * HOUR_S);
        ownAheadS += 5 * HOUR_S;
        assertReads(clock, 0, 7 * HOUR_S);

        // It sleeps for an hour, and has its clock put right as it wakes.
        setUptime(HOUR_S);
        ownAheadS = HOUR_S;
        assertReads(clock, HOUR_S, 0);
    }

    @Test
    void withoutAnUptimeALeapForwardIsSleepUntilTheServerSaysOtherwise() {
        StationClock clock = heardOnce();
        ownAheadS -= HOUR_S;
        assertReads(clock, 0, 2 * HOUR_S);
        ownAheadS += HOUR_S;
        assertReads(clock, HOUR_S, 2 * HOUR_S);

        clock.hear(ServerTime.of(SERVER, clock.nanos(), clock.nanos()));
        assertReads(clock, 0, 3 * HOUR_S);
    }
}
