package org.stridelab.server.accounts;

import java.util.Optional;
import java.util.UUID;

/** Recognises paired stations, whose feature depends on this one. */
public interface StationTokens {
    /** The station that a presented token stands for, unless it was revoked. */
    Optional<UUID> stationOf(String presented);
}
