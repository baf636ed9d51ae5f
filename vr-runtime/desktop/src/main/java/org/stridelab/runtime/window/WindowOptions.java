package org.stridelab.runtime.window;

import java.nio.file.Path;

/**
 * How a window is opened.
 *
 * @param antialiasing samples for each pixel; 1 for none
 * @param screenshots the folder in which F12 saves the view
 */
public record WindowOptions(int width, int height, int antialiasing, boolean visible, Path screenshots) {}
