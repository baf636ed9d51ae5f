/** What a trial's events say about its time, coins, path and dockings. */
@NullMarked
package org.stridelab.analysis.measures;

import org.jspecify.annotations.NullMarked;
