package org.stridelab.server.sessions;

import java.time.Instant;
import java.util.UUID;

/** A participant's run through a plan, as its row was when it was read. {@code station} took it last. */
record StudySession(
        UUID id,
        int protocolVersion,
        int stepCount,
        int nextStep,
        UUID station,
        String stationName,
        int lastCommand,
        Instant startedAt,
        boolean isFinished) {}
