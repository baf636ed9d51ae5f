/** The one seam through which every source, real or simulated, reaches the simulation. */
@NullMarked
package org.stridelab.runtime.input;

import org.jspecify.annotations.NullMarked;
