package org.stridelab.protocols.wire;

/**
 * A simulated participant whom the server has enrolled.
 *
 * @param number their place among the study's participants of that cohort, from 1
 * @param done whether they have finished or were withdrawn
 */
public record Enrolment(String participant, int number, boolean done) {}
