package org.stridelab.server.sessions;

import java.util.UUID;

/** An erased participant's session is locked, and about to be deleted. Whoever has rows that do not cascade deletes them now. */
public record SessionErasure(UUID session) {}
