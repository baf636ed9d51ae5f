package org.stridelab.server.web;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.OptionalDouble;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** How templates print values. */
@Component("formats")
public class Formats {
    private static final String MISSING = "–";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm z", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    Formats() {}

    public String time(Instant time) {
        return TIME.format(time);
    }

    public String fixed(OptionalDouble value, int places) {
        return value.isPresent() ? fixed(value.getAsDouble(), places) : MISSING;
    }

    public String fixed(double value, int places) {
        return BigDecimal.valueOf(value)
                .setScale(places, RoundingMode.HALF_EVEN)
                .toPlainString();
    }

    /** The address by which this request reached the server, for commands to copy. */
    public String serverAddress() {
        return ServletUriComponentsBuilder.fromCurrentContextPath().toUriString();
    }

    public String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
