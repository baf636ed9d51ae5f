package org.stridelab.server.studies;

/** A study's factors, levels or orders are about to change. A listener may refuse by throwing. */
public record Redesign(String study) {}
