package org.stridelab.protocols.wire;

import java.util.UUID;

/** The session that takes a journal's records, where that is not the journal's own. */
public record RecoveredSession(UUID session) {}
