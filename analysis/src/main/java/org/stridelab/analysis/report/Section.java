package org.stridelab.analysis.report;

import java.util.List;

/** One page of the results. */
public record Section(String id, String title, List<Block> blocks) {}
