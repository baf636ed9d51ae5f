package org.stridelab.server.sessions;

import java.util.List;

/** The steps that the experimenter wants repeated or skipped. */
public record StepOverrides(List<Integer> repeats, List<Integer> skipped) {}
