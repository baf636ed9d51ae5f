package org.stridelab.protocols.study;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.recording.Channel;

/** The export tables' own column names, which a factor cannot take because it becomes a column beside them. */
public final class ReservedColumns {
    private static final String NAMES = """
            study protocol_version cohort participant session position condition trial attempt practice status
            counted input_source attempt_id repetition course started_at time_s travel_time_s elapsed_s coins
            coins_available respawns distance_m path_deviation_m collisions jumps pauses paused_s tracking_losses
            tracking_lost_s late_frames stages_finished dockings docking_time_s docking_position_error_m
            docking_angle_error_deg docking_course_error_m frames station clock_offset_s simulation_version stage
            finished docking rotation_deg position_error_m angle_error_deg course_error_m tick at_utc type x_m y_m
            z_m detail swing_power gait order_row order_sequence enrolled_at withdrawal_reason
            instrument item answer score
            """;
    private static final Set<String> RESERVED = Stream.concat(
                    Pattern.compile("\\s+").splitAsStream(NAMES),
                    Stream.of(Channel.values()).map(Channel::column))
            .collect(Collectors.toUnmodifiableSet());

    private ReservedColumns() {}

    public static boolean contains(String name) {
        return RESERVED.contains(name);
    }
}
