/** Text and panels, painted by Java2D. */
@NullMarked
package org.stridelab.runtime.java2d;

import org.jspecify.annotations.NullMarked;
