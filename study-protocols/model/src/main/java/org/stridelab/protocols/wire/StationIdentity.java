package org.stridelab.protocols.wire;

import java.util.UUID;

/** A lab computer: an id that it keeps, and a name for people. */
public record StationIdentity(UUID id, String name) {
    public StationIdentity {
        if (name.isBlank() || name.length() > 80 || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a station's name has 1 to 80 printable characters");
        }
    }
}
