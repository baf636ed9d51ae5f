package org.stridelab.runtime.locomotion;

/** A teleport that has just happened: where along the road it ended, and how far it went, seen from above. */
public record Teleported(double alongM, double distanceM) {}
