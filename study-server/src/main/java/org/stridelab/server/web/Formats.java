package org.stridelab.server.web;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.OptionalDouble;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import org.stridelab.protocols.files.Prose;

/** How templates print values. */
@Component("formats")
public record Formats(ObjectProvider<LabZone> lab) {
    private static final String MISSING = "–";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm z", Locale.ENGLISH);

    public String time(Instant time) {
        return TIME.format(time.atZone(zone()));
    }

    /** The time of day, to the second. */
    public String clock(Instant time) {
        return DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).format(time.atZone(zone()));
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
        return Prose.count(count, noun);
    }

    private ZoneId zone() {
        return lab.getIfAvailable(() -> ZoneId::systemDefault).zone();
    }
}
