package org.stridelab.server.studies;

import org.stridelab.protocols.study.Study;

/**
 * A study's current version.
 *
 * @param designSince the first version whose groups and orders mean what this one's do
 */
public record Protocol(Study study, int version, int designSince) {}
