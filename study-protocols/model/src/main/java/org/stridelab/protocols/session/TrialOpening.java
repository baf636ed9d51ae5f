package org.stridelab.protocols.session;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Chunk;

/**
 * Announces an attempt at a trial step.
 *
 * @param startedAt by the station's clock
 * @param clockOffsetS how far that clock was ahead of the server's; null where it could not be measured
 * @param inputSource such as "headset" or {@link #SIMULATED}
 * @param channels the names of the technique's own channels, which follow the common ones in each frame
 * @param equipment facts about the set-up, such as the refresh rate or a plug-in's hash
 */
public record TrialOpening(
        UUID attempt,
        UUID station,
        int step,
        Instant startedAt,
        @Nullable Double clockOffsetS,
        String inputSource,
        int simulationVersion,
        TrialSetup setup,
        List<String> channels,
        Map<String, String> equipment)
        implements SessionRecord, Dated {
    public static final String SIMULATED = "simulated";

    public TrialOpening {
        channels = List.copyOf(channels);
        equipment = Map.copyOf(equipment);
        RecordChecks.time(startedAt);
        RecordChecks.name(inputSource);
        channels.forEach(RecordChecks::name);
        Chunk.requireChannels(Channel.COUNT + channels.size());
        if (Set.copyOf(channels).size() != channels.size()) {
            throw new IllegalArgumentException("two channels have one name");
        }
        RecordChecks.clockOffset(clockOffsetS);
    }

    public Instant startByServersClock() {
        return byServersClock(startedAt);
    }

    @Override
    public Instant at() {
        return startedAt;
    }
}
