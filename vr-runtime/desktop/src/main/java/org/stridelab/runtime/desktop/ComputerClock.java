package org.stridelab.runtime.desktop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.OptionalLong;
import org.stridelab.runtime.session.StationClock;

/** Makes a station's clock that knows when this computer has slept. */
public final class ComputerClock implements StationClock.SleepDetector {
    private final Path uptime;
    private OptionalLong lead;

    ComputerClock(Path uptime) {
        this.uptime = uptime;
        lead = uptimeLead();
    }

    public static StationClock of(Clock timeOfDay) {
        // Windows' monotonic clock runs on in sleep.
        boolean isWindows = System.getProperty("os.name", "").startsWith("Windows");
        return new StationClock(timeOfDay, isWindows ? leapNanos -> 0 : new ComputerClock(Path.of("/proc/uptime")));
    }

    /** Linux counts sleep in its uptime. Without that, as on macOS, a leap forward is taken for sleep, its commonest cause. */
    @Override
    public long nanosIn(long leapNanos) {
        OptionalLong before = lead;
        lead = uptimeLead();
        return before.isPresent() && lead.isPresent() ? lead.getAsLong() - before.getAsLong() : leapNanos;
    }

    private OptionalLong uptimeLead() {
        try {
            double uptimeS = Double.parseDouble(Files.readString(uptime).split(" ", 2)[0]);
            return OptionalLong.of(Math.round(uptimeS * 1e9) - System.nanoTime());
        } catch (IOException | NumberFormatException e) {
            return OptionalLong.empty();
        }
    }
}
