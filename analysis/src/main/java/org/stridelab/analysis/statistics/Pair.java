package org.stridelab.analysis.statistics;

import java.util.Optional;

/** Level {@code a} minus level {@code b}, tested on these two samples alone. */
public record Pair(
        String a, String b, Optional<ShapiroWilk> shapiroOfDifferences, Optional<TTest> t, Optional<RankTest> rank) {}
