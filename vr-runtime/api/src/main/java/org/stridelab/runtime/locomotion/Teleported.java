package org.stridelab.runtime.locomotion;
/** A teleport that has just happened, and how far it went, seen from above. */
public record Teleported(Landing landing, double distanceM) {}
