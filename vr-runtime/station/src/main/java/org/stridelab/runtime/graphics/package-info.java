/** Draws scenes through {@link org.stridelab.runtime.graphics.Gpu}, on the thread that owns the graphics card. */
@NullMarked
package org.stridelab.runtime.graphics;

import org.jspecify.annotations.NullMarked;
