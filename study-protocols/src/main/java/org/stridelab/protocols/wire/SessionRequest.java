package org.stridelab.protocols.wire;

/** Asks to start a participant's session on a station, or to go on with it there, with the input source that it has. */
public record SessionRequest(String participant, StationIdentity station, String inputSource) {}
