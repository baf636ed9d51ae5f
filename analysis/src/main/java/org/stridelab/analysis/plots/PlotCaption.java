package org.stridelab.analysis.plots;

import java.util.List;

/**
 * What a plot says about itself, wherever its file ends up.
 *
 * @param title for those who cannot see it
 * @param marks such as "Simulated data"; each is printed above the plot
 */
public record PlotCaption(String title, List<String> marks) {}
