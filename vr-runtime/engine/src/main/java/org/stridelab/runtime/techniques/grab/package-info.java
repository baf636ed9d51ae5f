/** Grab move, with one hand or both. */
@NullMarked
package org.stridelab.runtime.techniques.grab;

import org.jspecify.annotations.NullMarked;
