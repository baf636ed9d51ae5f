package org.stridelab.protocols.wire;

import java.util.UUID;

/** The experimenter's wish that a station run a participant's session now. The id lets it be followed once. */
public record Sending(UUID id, String study, String participant) {}
