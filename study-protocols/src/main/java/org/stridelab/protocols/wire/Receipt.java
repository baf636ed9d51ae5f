package org.stridelab.protocols.wire;

/** Says that an upload is on the server's disk: how many of its records were new, and how many it already had. */
public record Receipt(int stored, int repeated) {}
