package org.stridelab.protocols.course;

/** A place in the road's own terms. On a loop {@code alongM} goes on past a lap and below zero. */
public record RoadPlace(double alongM, double rightM) {}
