package org.stridelab.protocols.course;

/**
 * A straight, a bend or a gap. Lengths are horizontal.
 *
 * @param curvature the turn in radians per metre, positive to the left
 * @param gap whether the piece has no surface
 */
public record RoadPiece(double lengthM, double curvature, double riseM, double widthM, boolean gap) {}
