/** A window, a keyboard and a mouse in place of a headset. */
@NullMarked
package org.stridelab.runtime.desktop;

import org.jspecify.annotations.NullMarked;
