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
            counted input_source
            time_s stage tick at_utc type x_m y_m
            z_m detail order_row order_sequence enrolled_at withdrawal_reason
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
