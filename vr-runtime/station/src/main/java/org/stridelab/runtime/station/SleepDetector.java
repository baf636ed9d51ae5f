package org.stridelab.runtime.station;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** Tells a computer that has slept from one whose clock was set: either makes the time of day leap past the monotonic clock. */
interface SleepDetector {
    /** How long it has slept, unseen by the monotonic clock, since it was last asked. The time of day has leapt this far ahead. */
    long nanosIn(long leapNanos);

    static SleepDetector ofThisComputer() {
        if (System.getProperty("os.name", "").startsWith("Windows")) {
            // Its monotonic clock runs on in sleep.
            return leapNanos -> 0;
        }
        return byUptime(Path.of("/proc/uptime"));
    }

    /** Linux counts sleep in its uptime. Without that, as on macOS, a leap forward is taken for sleep, its commonest cause. */
    static SleepDetector byUptime(Path file) {
        return new SleepDetector() {
            private OptionalLong lead = uptimeLead(file);

            @Override
            public long nanosIn(long leapNanos) {
                OptionalLong before = lead;
                lead = uptimeLead(file);
                return before.isPresent() && lead.isPresent() ? lead.getAsLong() - before.getAsLong() : leapNanos;
            }
        };
    }

    private static OptionalLong uptimeLead(Path file) {
        try {
            double uptimeS = Double.parseDouble(Files.readString(file).split(" ", 2)[0]);
            return OptionalLong.of(Math.round(uptimeS * 1e9) - System.nanoTime());
        } catch (IOException | NumberFormatException e) {
            return OptionalLong.empty();
        }
    }
}
